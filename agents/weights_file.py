"""Learned weights on disk: a folder that holds `weights.safetensors`. Never pickle."""

import hashlib
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import zstandard
from pydantic import Field
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from ..engine.errors import InputError, shorten
from ..engine.jit import Array
from .learn.checkpoints import ServedRuns, checkpoint_folder, split_checkpoint_name

WEIGHTS_FILE = "weights.safetensors"
FORMAT = "1"

_SHIPPED = Path(__file__).parent / "weights"


def weights_option(learner: str) -> Any:
    """The field by which an agent's options name a learner's weights."""
    return Field("default", description="Which trained weights", json_schema_extra={"weights_of": learner})


def shipped_weights(game: str, learner: str) -> dict[str, Path]:
    return {
        path.parent.name: path.parent for path in sorted(_SHIPPED.glob(f"{game}/{learner}/*/{WEIGHTS_FILE}"))
    }


def find_weights_file(game: str, learner: str, name: str) -> Path:
    """The file behind a built-in name, a run's folder or a path; and in a server, a checkpoint's name."""
    if ServedRuns.root and (checkpoint := split_checkpoint_name(name)):
        run_id, number = checkpoint
        path = checkpoint_folder(ServedRuns.folder(game, learner, run_id), number) / WEIGHTS_FILE
        if not path.is_file():
            raise InputError(f"the checkpoint {name} has expired, or was never one of {game}'s {learner}")
        return path
    shipped = shipped_weights(game, learner)
    path = shipped.get(name, Path(os.path.expanduser(name)))  # noqa: PTH111 - Path raises on ~nobody
    path = path / WEIGHTS_FILE if path.is_dir() else path
    if not path.is_file():
        choices = f", or choose from: {', '.join(shipped)}" if shipped else ""
        raise InputError(
            f"no weights at {shorten(name, 200)}; give a folder that `qcade train` wrote{choices}"
        )
    return path


def is_shipped(path: Path) -> bool:
    return path.is_relative_to(_SHIPPED)


def content_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def replace_file(path: Path, contents: bytes) -> None:
    """In one step, so that an interruption leaves the old file whole."""
    draft = path.with_name(f"{path.name}.part")
    draft.write_bytes(contents)
    draft.replace(path)


def write_tensors(path: Path, kind: str, tensors: dict[str, Array]) -> None:
    replace_file(path, save(tensors, {"qcade": f"{kind}, format {FORMAT}"}))  # save_file makes it private


def read_tensors(path: Path, kind: str) -> Mapping[str, Array]:
    try:
        with safe_open(path, "numpy") as file:
            found = (file.metadata() or {}).get("qcade", "something that Qcade did not write")
            if found != f"{kind}, format {FORMAT}":
                raise InputError(f"{path} holds {found}, not {kind}, format {FORMAT}")
            return {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
    except (SafetensorError, OSError) as error:
        raise InputError(f"cannot read {path}: {error}") from None


def compress(array: Array, level: int = 3) -> Array:
    return np.frombuffer(zstandard.compress(np.ascontiguousarray(array).data, level), np.uint8)


def decompress(packed: Array, size: int) -> Array:
    """The `size` bytes that `compress` was given. Raises ValueError for anything else."""
    try:
        if zstandard.frame_content_size(packed.data) != size:
            raise ValueError("a table has the wrong size")
        return np.frombuffer(zstandard.decompress(packed.data), np.uint8)
    except zstandard.ZstdError as error:
        raise ValueError(str(error)) from None
