"""JSON as visitors may send it: what any database can store, and any browser can read back."""

import json
import math
import re
from typing import Any

from ...engine.errors import InputError
from .limits import MOST_NESTING

MOST_CONTAINERS, MOST_VALUES = 800_000, 2_500_000
"""In memory, each can take 30 times its text."""
MOST_KEYS = 100
"""A model that finds unknown keys words a complaint about every one."""

_MOST_DIGITS = 40
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def read_json(data: str | bytes) -> Any:
    try:
        text = data if isinstance(data, str) else data.decode(json.detect_encoding(data))
        if text.count("[") + text.count("{") > MOST_CONTAINERS:
            raise ValueError(f"it has over {MOST_CONTAINERS:,} lists and objects")
        if text.count(",") + text.count(":") > MOST_VALUES:
            raise ValueError(f"it has over {MOST_VALUES:,} keys and values")
        # Hooks in Python also let other threads run while a large file is read.
        value = json.loads(text, parse_int=_whole, parse_float=_finite, parse_constant=_finite)
        _check(value, MOST_NESTING)
    except RecursionError:
        raise InputError(f"bad JSON: it is nested over {MOST_NESTING} deep") from None
    except ValueError as error:
        raise InputError(f"bad JSON: {error}") from None
    return value


def _whole(digits: str) -> int:
    if len(digits) > _MOST_DIGITS:
        raise ValueError(f"a number has over {_MOST_DIGITS} digits")
    return int(digits)


def _finite(digits: str) -> float:
    if not math.isfinite(number := float(digits)):
        raise ValueError(f"{digits[:20]} is not a finite number")
    return number


def _check(value: object, depth: int) -> None:
    if isinstance(value, str):
        if found := _UNSTORABLE.search(value):
            raise ValueError(f"text cannot hold the character U+{ord(found[0]):04X}")
    elif isinstance(value, list | dict):
        if not depth:
            raise RecursionError
        if isinstance(value, dict) and len(value) > MOST_KEYS:
            raise ValueError(f"an object has over {MOST_KEYS} keys")
        for each in (*value, *value.values()) if isinstance(value, dict) else value:
            _check(each, depth - 1)
