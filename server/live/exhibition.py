"""An agent that plays one game after another for show, cut into clips that a browser plays at their pace."""

import secrets

from ...agents.agent import Agent
from ...engine.game import MAX_SEED, Game, Json
from ...engine.timing import Beat
from ..matches.board import Board, Step
from ..matches.timeline import board_at

_PLAYER = 0
_MOST_BOARDS_A_SECOND = 12
_MOST_MOVES = 20_000  # a board keeps its steps, and some games never end
_LONGEST_REST_MS = 1400  # enough to see a crash or a new level
_OPENING_MS, _ENDING_MS = 600, 3000


class Exhibition:
    def __init__(self, game: Game, pace: float, clip_seconds: float, *, unhurried: bool = False) -> None:
        """An unhurried one lets cascades play out, and rests after a crash and between games."""
        self.game, self._unhurried = game, unhurried
        self._stride = max(round(pace / _MOST_BOARDS_A_SECOND), 1)
        self._board_ms = round(1000 * self._stride / pace)
        self.clip_ms = self._board_ms * max(round(1000 * clip_seconds / self._board_ms), 1)
        self._board: Board | None = None
        self._games = self._seed = 0

    @property
    def is_between_games(self) -> bool:
        return self._board is None or not self._board.turn

    def next_clip(self, agent: Agent) -> Json:
        """It ends early with its game. The agent thinks, so call this on a thread."""
        boards = []
        if self._board is None or self.is_between_games:
            self._games, self._seed = self._games + 1, secrets.randbelow(MAX_SEED)
            self._board = Board(self.game, self.game.new_state(self._seed), _MOST_MOVES)
            boards.append(self._timed(self._board, None))
        board = self._board
        while (ms := sum(b["ms"] + b["rest"] for b in boards)) < self.clip_ms and board.turn:
            beat = board.beat
            for _ in range(self._stride):
                if board.turn:
                    reminded = agent.recalling(board.past_at(len(board.steps), _PLAYER))
                    board.play(Step(_PLAYER, reminded.choose(board.state, _PLAYER, self._seed)), 0)
            boards.append(self._timed(board, beat))
        return {"game": self._games, "ms": ms, "boards": boards}

    def _timed(self, board: Board, beat_before: Beat | None) -> Json:
        """The board as it stands, with how long its move takes and how long it then rests."""
        shown = board_at(board, len(board.steps)) | {"ms": self._board_ms, "rest": 0}
        if self._stride > 1:
            shown["last"] = None
        if self._unhurried:
            shown["ms"] += self.game.settling_ms(board.state)
            shown["rest"] = _rest_ms(board, beat_before)
        return shown


def _rest_ms(board: Board, beat_before: Beat | None) -> int:
    if not (board.steps and board.turn):
        return _OPENING_MS if board.turn else _ENDING_MS
    if not (beat_before and board.beat):
        return 0
    beyond_a_tick = board.beat.due - beat_before.due - max(board.beat.tick, beat_before.tick)
    return min(max(beyond_a_tick, 0), _LONGEST_REST_MS)
