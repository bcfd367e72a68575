"""The two ways in for a user without a checkout: a wheel, and the repository's address."""

import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]


def run(*command, cwd):
    finished = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=900, check=False)
    assert finished.returncode == 0, finished.stdout + finished.stderr
    return finished.stdout


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    """The working tree as it would be if committed now: no bundle, no node_modules."""
    copy = tmp_path_factory.mktemp("repository")
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=CHECKOUT)
    for file in [CHECKOUT / name for name in listed.split("\0")] + [*CHECKOUT.glob("agents/weights/**/*")]:
        if file.is_file():
            target = copy / file.relative_to(CHECKOUT)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, target)
    git = [
        "git",
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.invalid",
        "-c",
        "commit.gpgsign=false",
    ]
    run(*git, "init", cwd=copy)
    run(*git, "add", "--force", ".", cwd=copy)
    run(*git, "commit", "--no-verify", "--message=Copy the working tree", cwd=copy)
    return copy


@pytest.fixture(scope="session")
def wheel(repository, tmp_path_factory):
    """`build` makes an sdist and then the wheel from that, so this tests both."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, repository, cwd=folder)
    (built,) = folder.glob("*.whl")
    return built


@pytest.fixture(params=["wheel", "git"])
def installed(request, repository, tmp_path):
    """The `bin` folder of a new environment that holds Qcade and what it declares, and nothing else."""
    source = request.getfixturevalue("wheel") if request.param == "wheel" else f"git+{repository.as_uri()}"
    home = tmp_path / "venv"
    venv.create(home, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", home / "bin/python"]
    run(*pip, "install", "--no-compile", source, cwd=tmp_path)
    yield home / "bin"
    shutil.rmtree(home)  # pytest keeps its last temporary folders, and this one is large
