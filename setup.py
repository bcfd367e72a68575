"""Puts the browser's bundle into every wheel. The rest of the build is in pyproject.toml."""

import shutil
import subprocess
import tempfile
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

BUNDLE_FOLDERS = ("static/js", "static/css")
BUNDLE_FILES = (".npmrc", "bundle.mjs", "package.json", "package-lock.json", "tsconfig.json")


def build_bundle(destination: Path) -> None:
    """Build in a scratch folder, which leaves a checkout's node_modules alone and ships nothing stale."""
    npm = shutil.which("npm")
    if npm is None:
        raise SystemExit("Building Qcade from source needs Node 20+, but npm is not on PATH.")
    with tempfile.TemporaryDirectory() as scratch:
        for folder in BUNDLE_FOLDERS:
            shutil.copytree(folder, Path(scratch, folder))
        for file in BUNDLE_FILES:
            shutil.copy(file, scratch)
        subprocess.run([npm, "ci", "--include=dev", "--engine-strict"], cwd=scratch, check=True)
        subprocess.run([npm, "run", "build"], cwd=scratch, check=True)
        shutil.rmtree(destination, ignore_errors=True)
        shutil.copytree(Path(scratch, "static/dist"), destination)


class BuildWithBundle(build_py):
    def run(self) -> None:
        super().run()
        if not self.editable_mode:  # a checkout serves its own static/dist, which `make` keeps fresh
            build_bundle(Path(self.build_lib, "qcade/static/dist"))


setup(cmdclass={"build_py": BuildWithBundle})
