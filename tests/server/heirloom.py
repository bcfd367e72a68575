"""Data that the first stored format wrote, and what that code saw in it. Never write these files again."""

import contextlib
import json
import shutil
import sqlite3
from pathlib import Path

FOLDER = Path(__file__).parent / "first_format"
EXPECTED = json.loads((FOLDER / "expected.json").read_text())
ANN, BOB = "a" * 32, "b" * 32


def lay_out(data_dir):
    """A data folder as the first server left it."""
    shutil.copytree(FOLDER / "training", data_dir / "runs")
    with contextlib.closing(sqlite3.connect(data_dir / "qcade.sqlite3")) as database:
        database.executescript((FOLDER / "database.sql").read_text())
    return data_dir


def sql(file, statement, *values):
    with contextlib.closing(sqlite3.connect(file, timeout=60)) as database, database:
        return database.execute(statement, values).fetchall()
