"""Ways to damage valid input. QCADE_FUZZ=20 tries twenty times as many, and other ones."""

import copy
import os
import random
import re

DEPTH = int(os.environ.get("QCADE_FUZZ", "1"))

NUMBERS = [0, -1, 1, 2, 255, 2**31 - 1, 2**31, 2**53, 2**63, 2**64, -(2**63) - 1, 10**30, 0.5, 1e308, 5e-324]
TEXTS = [
    "",
    " ",
    "\0",
    "a\0",
    "\ud800",
    "\n",
    "x\r\nFORGED",
    "²",
    "٣",
    "İ",
    "\u202e",
    "😀",
    "%",
    "../..",
    "<b>",
]
WORDS = [
    "nan",
    "inf",
    "-inf",
    "1e999",
    "-0",
    "1_0",
    "0x10",
    "true",
    "9" * 5000,
    "x" * 300,
    *map(str, NUMBERS),
]
SHAPES = [None, True, False, [], {}, [[]], [None], [0, 0], {"": {}}, float("nan"), float("inf")]
VALUES = [*NUMBERS, *TEXTS, *WORDS[:10], *SHAPES]

_PIECES = re.compile(r"\d+|[A-Za-z]+|.", re.DOTALL)


def dice_for(name):
    return random.Random(f"{name} {DEPTH}")


def spoiled_text(text, dice):
    pieces = _PIECES.findall(text) or [""]
    for _ in range(dice.choice([1, 1, 2, 4])):
        numbers = [at for at, piece in enumerate(pieces) if piece.isdigit()]
        at = dice.choice(numbers) if numbers and dice.random() < 0.4 else dice.randrange(len(pieces))
        other, piece = dice.choice(pieces), pieces[at]
        pieces[at] = dice.choice(
            [
                "",
                other,
                other,
                piece * 2,
                piece * 60,
                dice.choice(TEXTS),
                dice.choice(WORDS),
                dice.choice(WORDS),
            ]
        )
    lines = "".join(pieces).split("\n")
    if dice.random() < 0.3:
        at = dice.randrange(len(lines))
        lines[at : at + 1] = [lines[at]] * dice.choice([0, 0, 2, 70])
    return "\n".join(lines)[: dice.choice([None] * 9 + [dice.randrange(len(text) + 1)])]


def spoiled(valid, dice):
    """With one part replaced, removed, repeated, added or nested."""
    whole = [copy.deepcopy(valid)]
    holder, key = whole, 0
    while isinstance(inner := holder[key], dict | list) and inner and dice.random() < 0.93:
        holder, key = inner, dice.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
    part, luck = holder[key], dice.random()
    if luck < 0.07 and holder is not whole:
        del holder[key]
    elif luck < 0.1:
        for _ in range(dice.choice([1, 40])):
            holder[key] = [holder[key]]
    elif luck < 0.65 and isinstance(part, str):
        holder[key] = spoiled_text(part, dice)
    elif luck < 0.65 and isinstance(part, int | float):
        holder[key] = dice.choice([*NUMBERS, part + 1, part - 1])
    elif luck < 0.65 and isinstance(part, list):
        holder[key] = part * dice.choice([0, 2, 30])
    elif luck < 0.65 and isinstance(part, dict):
        part[dice.choice(TEXTS)] = dice.choice(VALUES)
    else:
        holder[key] = dice.choice(VALUES)
    return whole[0]
