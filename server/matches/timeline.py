"""What a match looks like at any move: the protocol's Board and timeline shapes."""

import math

from ...engine.game import RIVALS, Game, Json, State
from .board import Board
from .match import Match
from .verdict import by_seat

OWN_TIME = "timed", "abreast"


def steps_to_a_move(board: Board) -> int:
    """On a beat every player chooses, and then the board moves once."""
    return board.game.players if board.beat else 1


def _moves_on(board: Board) -> int:
    return math.ceil(len(board.steps) / steps_to_a_move(board))


def length(match: Match, limits: list[int] | None = None) -> int:
    """`limits` cuts boards that run side by side short, at these steps."""
    if match.layout in OWN_TIME:
        return len(match.moments) - 1
    counts = list(map(_moves_on, match.boards))
    return max(map(min, counts, limits or counts)) if match.layout == "parallel" else sum(counts)


def steps_at(match: Match, move: int) -> list[int]:
    """How many steps each board has made at this move of the timeline."""
    if match.layout in OWN_TIME:
        return list(match.moments[move])
    starts = 0, _moves_on(match.boards[0]) if match.layout == "legs" else 0
    return [
        min(max(move - start, 0) * steps_to_a_move(board), len(board.steps))
        for board, start in zip(match.boards, starts, strict=False)
    ]


def moment(match: Match, move: int, limits: list[int] | None = None, *, concealed: bool = False) -> Json:
    counts = steps_at(match, move)
    counts = list(map(min, counts, limits or counts))
    boards = [board_at(board, counts[n], concealed=concealed) for n, board in enumerate(match.boards)]
    # The move that ends a leg shows that leg's last board, not the next one's first.
    active = int(match.layout == "legs" and boards[1]["step"] > 0)
    return {"move": move, "boards": boards, "active": active, "lead": lead(match, counts)}


def lead(match: Match, counts: list[int]) -> Json | None:
    """Who is ahead when the boards have made these many steps."""
    if len(match.setup.seats) == 1:
        return None
    terms = match.setup.terms
    if terms is None:  # compare watched agents at the same move, or the quicker thinker would seem ahead
        unfinished = [count for count, board in zip(counts, match.boards, strict=True) if board.turn]
        counts = [min([count, *unfinished]) for count in counts]
    measure, boards_stats = terms.lead if terms else "score", list(map(Board.stats_at, match.boards, counts))
    first = match.boards[0].state_at(counts[0])
    values = [stats[measure] for stats in by_seat(boards_stats, first, terms)]
    target: int | None = None
    both_score_in_a_leg = RIVALS + measure in boards_stats[0]
    if terms and terms.layout == "legs" and not both_score_in_a_leg:
        cap = terms.move_cap if measure == "moves" else None
        target = cap if match.boards[0].turn_in(first) else values[0]
    return {"label": measure.replace("_", " "), "values": values, "target": target}


def board_at(board: Board, count: int, *, concealed: bool = False) -> Json:
    """A concealed one lacks whatever the game hides from its first player."""
    game, state = board.game, board.state_at(count)
    seen = game.concealed(state, 0, 0) if concealed else state
    shown = _described(game, seen, board.stats_at(count), board.turn_in(state)) | {
        "step": count,
        "version": count,
    }
    if count:
        player, action = board.steps[count - 1]
        events = game.events(board.state_at(count - 1), player, action, state)
        shown["last"] = {
            "player": player,
            "action": action,
            "label": game.label(player, action),
            "events": events,
        }
    return shown


def lone_board(game: Game, state: State) -> Json:
    """A position that belongs to no match."""
    return _described(game, state, game.stats(state), game.to_move(state))


def _described(game: Game, state: State, stats: Json, turn: list[int]) -> Json:
    shown: Json = {"view": game.view(state), "stats": stats, "turn": turn}
    shown["beat"] = beat._asdict() if (beat := game.beat(state)) else None
    return shown | {"step": 0, "version": 0, "arriving": 0, "last": None, "choices": []}


def choice(game: Game, state: State, player: int, action: int) -> Json:
    """An action's own effect. Chance is left out, so this shows nothing of the future."""
    after = game.after(state, player, action)
    events = game.events(state, player, action, after)
    return {"action": action, "label": game.label(player, action), "events": events, "view": game.view(after)}
