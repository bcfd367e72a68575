"""What the big screen and a phone are told."""

from ...agents.roster import roster
from ...engine.game import Json
from ...engine.registry import game_type
from ..live.floor import now
from ..matches.captions import amount
from .booth import Booth
from .line import READY_MS, Turn
from .scores import Played

_RESULT_MS = 10_000
_SHOWN_WAITING, _SHOWN_SCORES = 30, 30


def screen_view(booth: Booth) -> Json:
    line, time = booth.line, now()
    on_show = line.current if line.current and line.current.match_id else None
    if not on_show and booth.finished and time - booth.finished[1] < _RESULT_MS:
        on_show = booth.finished[0]
    return {
        "match": on_show and {"id": on_show.match_id, "game": on_show.game},
        "current": line.current and _turn(booth, line.current),
        "line": [_turn(booth, turn) for turn in line.waiting[:_SHOWN_WAITING]],
        "waiting": len(line.waiting),
        "people": booth.scores.people,
        "machines": booth.scores.machines,
        "scores": [_score(played) for played in booth.scores.best[:_SHOWN_SCORES]],
    }


def phone_view(booth: Booth, player: str) -> Json:
    turn, line, best = booth.latest_turn(player), booth.line, booth.scores.best
    played = next((each for each in booth.scores.played if turn and each.turn == turn.id), None)
    return {
        "name": booth.name_of(player),
        "turn": turn and _turn(booth, turn) | {"match": turn.match_id},
        "place": line.waiting.index(turn) + 1 if turn and turn in line.waiting else None,
        "result": played and _score(played),
        "rank": next((rank for rank, each in enumerate(best, start=1) if each.player == player), None),
        "ranked": len(best),
        "current": line.current and _turn(booth, line.current),
        "waiting": len(line.waiting),
    }


def _pairing(chosen: Turn | Played) -> Json:
    opponent = roster(chosen.game).ladders[chosen.kind][chosen.rung - 1].name
    about = {"game": chosen.game, "title": game_type(chosen.game).title, "kind": chosen.kind}
    return about | {"rung": chosen.rung, "opponent": opponent}


def _turn(booth: Booth, turn: Turn) -> Json:
    timer = {"ms": max(booth.line.call_ends_at - now(), 0), "of": READY_MS}
    return _pairing(turn) | {
        "id": turn.id,
        "name": booth.names.get(turn.player, "Player"),
        "state": turn.state,
        "awake": turn.is_awake(now()),
        "timer": timer if turn.state == "called" else None,
    }


def _score(played: Played) -> Json:
    contest = next(each for each in game_type(played.game).contests if each.name == played.kind)
    return _pairing(played) | {
        "id": played.turn,
        "name": played.name,
        "match": played.match_id,
        "points": played.points,
        "score": amount(played.score, contest.measures[0]),
    }
