"""The matches that a bot can be in. A seat may load weights, so call these on a thread."""

from ...engine.registry import make_visitors_game
from ..matches.pairing import Pairing
from ..matches.setup import Seat, Setup, bot_seat, fresh_seed, person_seat
from ..store.bots import Bot
from .formats import TOP_RUNG


def is_rated_against(bot: Bot, visitor: str) -> bool:
    """A bot that nobody has claimed may well be this person's own."""
    return bot.keeper not in (None, visitor)


def alone(bot: Bot, game: str) -> Setup:
    spec = make_visitors_game(game).resolved_spec
    return Setup(kind="watch", game=spec, seed=fresh_seed(), seats=(bot_seat(bot.id),))


def against_person(bot: Bot, game: str, kind: str, visitor: str, *, practice: bool = False) -> Setup:
    pairing = Pairing(game, kind)
    rated = is_rated_against(bot, visitor) and not practice
    return pairing.setup(person_seat(visitor), _seat(bot, pairing), rated=rated)


def against_rung(bot: Bot, game: str, kind: str, rung: int) -> Setup:
    pairing = Pairing(game, kind, rung)
    return pairing.setup(_seat(bot, pairing), pairing.ladder_seat(), rated=True)


def against_bot(bot: Bot, game: str, kind: str, rival: Bot) -> Setup:
    pairing = Pairing(game, kind, TOP_RUNG)
    are_stablemates = bot.keeper is not None and bot.keeper == rival.keeper
    return pairing.setup(_seat(bot, pairing), _seat(rival, pairing), rated=not are_stablemates)


def _seat(bot: Bot, pairing: Pairing) -> Seat:
    """It keeps the rung's pace, or a race against the clock would measure only its network."""
    return bot_seat(bot.id, round(1000 * pairing.rung.pace))
