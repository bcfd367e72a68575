"""The board beside the curve: one game after another, played by whichever checkpoint is the latest."""

import secrets

from ...agents.agent import Agent
from ...agents.roster import check_visitors_agent
from ...engine.game import MAX_SEED, Game, Json
from ..matches.board import Board, Step
from ..matches.timeline import board_at

_PLAYER = 0
_MOST_BOARDS_A_SECOND = 12
_CLIP_SECONDS = 0.5
_MOST_MOVES = 20_000  # a board keeps its steps, and some games never end


class Exhibition:
    def __init__(self, game: Game, pace: float) -> None:
        self._game = game
        self._stride = max(round(pace / _MOST_BOARDS_A_SECOND), 1)
        self._boards_a_clip = max(round(_CLIP_SECONDS * pace / self._stride), 1)
        self.clip_seconds = self._boards_a_clip * self._stride / pace
        self.due = 0.0
        self._agent: Agent | None = None
        self._agent_spec = ""
        self._board: Board | None = None
        self._games = self._seed = 0

    def next_clip(self, agent_spec: str) -> Json:
        """This loads weights and thinks, so call it on a thread."""
        if self._agent is None or agent_spec != self._agent_spec:
            # Not a shared agent: each checkpoint would push one that matches use out of that cache.
            agent_type, options = check_visitors_agent(self._game, agent_spec)
            self._agent, self._agent_spec = agent_type(self._game, options), agent_spec
        boards = []
        board = self._board
        if board is None or not board.turn:
            self._games, self._seed = self._games + 1, secrets.randbelow(MAX_SEED)
            board = self._board = Board(self._game, self._game.new_state(self._seed), _MOST_MOVES)
            boards.append(board_at(board, 0))
        while len(boards) < self._boards_a_clip and board.turn:
            for _ in range(self._stride):
                if board.turn:
                    board.play(Step(_PLAYER, self._agent.choose(board.state, _PLAYER, self._seed)), 0)
            boards.append(board_at(board, len(board.steps)) | ({} if self._stride == 1 else {"last": None}))
        ms = round(1000 * self.clip_seconds * len(boards) / self._boards_a_clip)
        return {"game": self._games, "ms": ms, "boards": boards}
