"""The user's file, answering the server's turns as it would answer `qcade eval`."""

import gc
import secrets
import time
from collections.abc import Mapping, Sequence

from ....agents.own import best_of, load_kernels, load_script
from ....agents.turn import Turn
from ....engine.errors import InputError, shorten
from ....engine.game import MAX_SEED, Game, Json, State
from ....engine.registry import game_type, make_visitors_game
from ...bots.formats import LARGEST_VALUE, MOST_CANDIDATES, Format, read_formats
from .report import Report

_REHEARSAL_SECONDS = 10  # once act(turn) has taken this long in all, the other formats are taken on trust


class Brain:
    def __init__(self, path: str) -> None:
        self.path = path
        self._script = load_script(path)
        self._seed = secrets.randbelow(MAX_SEED)
        self._seconds_acting = 0.0

    def rehearse(self, wanted: Sequence[str], served: Sequence[str], report: Report) -> list[Format]:
        """The formats in which the file can make a first move. This compiles all that a match will need."""
        listed = getattr(self._script.module, "GAMES", [])
        listed = [listed] if isinstance(listed, str) else listed
        if not isinstance(listed, list | tuple | set):
            raise InputError(f'{self.path}: GAMES is a list such as ["snake"], not {shorten(listed)}')
        formats = read_formats(wanted or map(str, listed), served)
        report.rehearsing(self.path, formats)
        failures = {each: failure for each in formats if (failure := self._try_out(each))}
        if len(failures) == len(formats):
            raise InputError(f"{failures[formats[0]]} (in {formats[0]}; it made no move in any format)")
        report.dropped(failures)
        gc.freeze()  # a collection over Numba's many objects can outlast a beat
        return [each for each in formats if each not in failures]

    def answer(self, turn: Json) -> Json:
        """The fields of a `move`. Whether the move is legal is left to the server, which tells everyone."""
        game = make_visitors_game(turn["game"])
        seen = game.concealed(game.from_text(turn["position"]), turn["player"], self._seed)
        return self._act(Turn(game, seen, turn["player"]))

    def _act(self, turn: Turn) -> Json:
        began = time.monotonic()
        try:
            answer = self._script.call(lambda: self._script.module.act(turn))
        finally:
            self._seconds_acting += time.monotonic() - began
        try:
            if not isinstance(answer, Mapping):
                return {"action": turn.action(answer)}
            decision = best_of(answer, turn)
        except InputError as error:
            raise InputError(
                f"{self.path}: act(turn) returned {shorten(answer, 60)}: {_brief(error)}"
            ) from None
        candidates = [
            {"action": each.action, "value": min(max(each.value, -LARGEST_VALUE), LARGEST_VALUE)}
            for each in decision.candidates[:MOST_CANDIDATES]
        ]
        return {"action": decision.action, "candidates": candidates, "note": decision.note}

    def _try_out(self, played: Format) -> str | None:
        specs = {str(contest.name): contest.game for contest in game_type(played.game).contests}
        game = make_visitors_game(specs.get(played.kind, played.game))
        load_kernels(game)
        for player in range(game.players):
            position = game.to_text(_first_turn(game, player))
            try:
                if self._seconds_acting < _REHEARSAL_SECONDS:
                    self.answer({"game": game.spec, "player": player, "position": position})
            except InputError as error:
                return str(error)
        return None


def _first_turn(game: Game, player: int) -> State:
    state = game.new_state(0)
    while player not in (movers := game.to_move(state)):
        game.step(state, movers[0], game.legal_actions(state, movers[0])[0])
    return state


def _brief(error: InputError) -> str:
    """Tetris has thousands of moves to choose from."""
    return str(error) if len(str(error)) <= 160 else str(error)[:160] + "…"
