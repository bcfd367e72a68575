"""Reading boards as people write them: `key: value` headings, and rows with one mark for each cell."""

import os
import re
from collections.abc import Collection
from pathlib import Path
from typing import BinaryIO, NamedTuple

from .errors import InputError, shorten

MAX_CHARACTERS = 20_000
DECIMAL = re.compile(r"[-+−]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?")

Lines = list[tuple[int, str]]
"""Each with its number, from 1."""

_HEADING = re.compile(r'[\s"]*([\w-]+)\s*:[\s,;"]*(.*)')
_PADDING = ' \t\xa0,;|"'  # what editors and spreadsheets put around cells
_NOT_TEXT = "it is not text in a known encoding; save it as UTF-8"
_LONGEST_CHARACTER = 4  # bytes


class Mark(NamedTuple):
    text: str
    line: int
    column: int

    def error(self, problem: str) -> InputError:
        return InputError(f"line {self.line}, column {self.column}: {problem}")

    def number(self, lowest: int, highest: int) -> int:
        if not (re.fullmatch(r"-?[0-9]{1,18}", self.text) and lowest <= int(self.text) <= highest):
            raise self.error(f"expected a whole number from {lowest} to {highest}, not {shorten(self.text)}")
        return int(self.text)

    def decimal(self, largest: float) -> float:
        """Up to `largest` either way."""
        if not (DECIMAL.fullmatch(self.text) and abs(value := float(self.text.replace("−", "-"))) <= largest):
            raise self.error(f"expected a number up to {largest:,} either way, not {shorten(self.text)}")
        return value + 0.0  # which turns -0 into 0

    def choice(self, choices: Collection[str]) -> int:
        if self.text.lower() not in choices:
            raise self.error(f"unknown value {shorten(self.text)}; choose from: {', '.join(choices)}")
        return list(choices).index(self.text.lower())


class Grid(NamedTuple):
    headings: dict[str, Mark]
    rows: list[list[Mark]]
    """Top first, and all of one length."""


def numbered_lines(text: str, most_characters: int = MAX_CHARACTERS) -> Lines:
    if len(text) > most_characters:
        raise InputError(f"a board has at most {most_characters:,} characters")
    return list(enumerate(text.removeprefix("\ufeff").splitlines(), start=1))


def split_headings(lines: Lines, keys: Collection[str]) -> tuple[dict[str, Mark], Lines]:
    """The value of each `key: value` line, and the other lines."""
    headings: dict[str, Mark] = {}
    others = []
    for number, line in lines:
        if keys and (heading := _HEADING.match(line)):
            key = Mark(heading[1].lower().replace("_", "-"), number, heading.start(1) + 1)
            if key.text not in keys:
                raise key.error(f"unknown key {shorten(key.text)}; choose from: {', '.join(keys)}")
            if key.text in headings:
                raise key.error(f"{key.text} is given twice")
            headings[key.text] = Mark(heading[2].rstrip(_PADDING), number, heading.start(2) + 1)
        else:
            others.append((number, line))
    return headings, others


def read_grid(text: str, marks: str, keys: Collection[str] = ()) -> Grid:
    headings, lines = split_headings(numbered_lines(text), keys)
    grid = Grid(headings, [])
    for number, line in lines:
        if row := [Mark(mark, number, n) for n, mark in enumerate(line, start=1) if mark not in _PADDING]:
            _check_row(row, marks, len(grid.rows[0]) if grid.rows else len(row))
            grid.rows.append(row)
    if not grid.rows:
        raise InputError(f"there is no board here: write rows of {' '.join(marks)}")
    return grid


def read_file(name: str, most_characters: int = MAX_CHARACTERS) -> str:
    try:
        with Path(os.path.expanduser(name)).open("rb") as file:  # noqa: PTH111 - Path raises
            return read_stream(file, most_characters)
    except OSError as error:
        raise InputError(f"it cannot be read: {error.strerror}") from None


def read_stream(file: BinaryIO, most_characters: int = MAX_CHARACTERS) -> str:
    """The text of a board, as any editor saves it."""
    from ftfy import guess_bytes  # which goes by rules: a board has too few letters for statistics

    most_bytes = _LONGEST_CHARACTER * most_characters
    if len(data := file.read(most_bytes + 1)) > most_bytes:
        raise InputError(f"a board has at most {most_characters:,} characters")
    try:
        text, _ = guess_bytes(data)
    except UnicodeDecodeError:
        raise InputError(_NOT_TEXT) from None
    if "\0" in text:
        raise InputError(_NOT_TEXT)
    return text.removeprefix("\ufeff")


def _check_row(row: list[Mark], marks: str, width: int) -> None:
    for mark in row:
        if mark.text not in marks:
            raise mark.error(f"{shorten(mark.text)} is not a cell; write one of {' '.join(marks)}")
    if len(row) != width:
        has_gaps = row[-1].column - row[0].column >= len(row)
        hint = " (a space or an empty field is not a cell)" if has_gaps else ""
        raise row[min(width, len(row) - 1)].error(
            f"this row has {len(row)} cells, but the first has {width}{hint}"
        )
