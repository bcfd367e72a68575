"""What may be a nickname or a bot's name, and which names count as the same."""

import functools
import re
import unicodedata

from ...agents.roster import roster
from ...engine.errors import InputError
from ...engine.registry import GAMES
from .rungs import rungs_of

LONGEST = 20
UNNAMED = "Player"

_HOUSE_NAMES = UNNAMED, "You", "Bot", "Agent", "Qcade"
_NEWEST_EMOJI = range(0x1F000, 0x1FB00)  # Python may not know all of these yet
_MOST_STACKED_MARKS = 5

# Unseen characters that shape their neighbours: the tags of a flag such as Scotland's, a variation
# selector after a character, and a joiner inside an emoji or a Persian or Indic word.
_SHAPING = re.compile(
    "(?<=\U0001f3f4)[\U000e0061-\U000e007a]{4,6}\U000e007f"
    "|(?<=[^ a-zA-Z\ufe00-\ufe0f])[\ufe00-\ufe0f\U000e0100-\U000e01ef\u180b-\u180d]"
    "|(?<=[^ -~\u200c\u200d])[\u200c\u200d](?=[^ -~\u200c\u200d])"
)
# Unicode files these under letters, marks and symbols, yet they draw nothing.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\ufffc"
    "\U0001d159\U000e0100-\U000e01ef]"
)
# Cyrillic and Greek letters that, as a capital or a small letter, pass for Latin ones.
_TWINS = str.maketrans(
    "\u0430\u0432\u0435\u043a\u043c\u043d\u043e\u0440\u0441\u0442\u0443\u0445\u0455\u0456\u0458"
    "\u03b1\u03b2\u03b5\u03b6\u03b7\u03b9\u03ba\u03bc\u03bd\u03bf\u03c1\u03c4\u03c5\u03c7",
    "abekmhopctyxsijabezhikmnoptyx",
)


def name_key(name: str) -> str:
    """The same for names that differ only in case, spacing, width or style of letter."""
    plain = unicodedata.normalize("NFKC", _SHAPING.sub("", name))
    return "".join(unicodedata.normalize("NFKC", plain.casefold()).split()).translate(_TWINS)


def checked_name(text: str) -> str:
    """The name as it will be shown, or an InputError. The first call loads every roster: use a thread."""
    name = checked_line(text, "name", LONGEST)
    if name_key(name) in _reserved_keys():
        raise InputError("the arcade or one of its agents goes by that name; choose another")
    return name


def checked_line(text: str, noun: str, longest: int) -> str:
    """A visitor's line as it will be shown: all of it visible, and within its own height and length."""
    spaced = "".join(" " if unicodedata.category(letter) == "Zs" else letter for letter in text)
    name = unicodedata.normalize("NFC", re.sub(" +", " ", spaced).strip(" "))
    seen = _SHAPING.sub("", name)
    for letter in seen:
        if _is_unseen(letter):
            raise InputError(
                f"a {noun} cannot hold invisible or control characters, such as U+{ord(letter):04X}"
            )
    shape = "".join("m" if unicodedata.category(letter)[0] == "M" else "x" for letter in seen)
    if not shape.startswith("x"):
        raise InputError(f"a {noun} must start with a letter, a digit, a sign or an emoji")
    if shape.count("x") > longest or max(len(name), len(name_key(name))) > 3 * longest + 4:
        raise InputError(f"a {noun} has at most {longest} characters")
    if "m" * (_MOST_STACKED_MARKS + 1) in shape:
        raise InputError(f"a {noun} cannot stack so many accents on one letter")
    return name


def _is_unseen(letter: str) -> bool:
    category = unicodedata.category(letter)
    is_unprintable = category[0] == "C" or category in ("Zl", "Zp")
    return bool(_BLANK.match(letter)) or (is_unprintable and ord(letter) not in _NEWEST_EMOJI)


@functools.cache
def _reserved_keys() -> frozenset[str]:
    agents = [agent.name for game in GAMES for agent in roster(game).agents]
    rungs = [rung.name for game in GAMES for rung in rungs_of(game).values()]
    return frozenset(map(name_key, [*_HOUSE_NAMES, *agents, *rungs]))
