"""What a match looks like at any move: the protocol's Board and timeline shapes."""

from ...engine.game import Game, Json, State
from .board import Board
from .match import Match


def length(match: Match) -> int:
    counts = [len(board.steps) for board in match.boards]
    return sum(counts) if match.in_legs else max(counts)


def steps_at(match: Match, move: int) -> list[int]:
    """How many steps each board has made at this move of the timeline."""
    counts = [len(board.steps) for board in match.boards]
    if match.in_legs:
        return [min(move, counts[0]), max(move - counts[0], 0)]
    return [min(move, count) for count in counts]


def moment(match: Match, move: int) -> Json:
    boards = [
        board_at(board, count) for board, count in zip(match.boards, steps_at(match, move), strict=True)
    ]
    # The move that ends a leg shows that leg's last board, not the next one's first.
    active = int(match.in_legs and boards[1]["step"] > 0)
    return {"move": move, "boards": boards, "active": active, "lead": lead(match, boards)}


def lead(match: Match, boards: list[Json]) -> Json | None:
    if len(boards) == 1:
        return None
    measure = match.setup.terms.lead if match.setup.terms else "score"
    return {"label": measure.replace("_", " "), "values": [board["stats"][measure] for board in boards]}


def board_at(board: Board, count: int) -> Json:
    game, state = board.game, board.state_at(count)
    shown = lone_board(game, state) | {"step": count, "version": count, "turn": board.turn_in(state)}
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
    shown = {"view": game.view(state), "stats": game.stats(state), "turn": game.to_move(state)}
    return shown | {"step": 0, "version": 0, "last": None, "choices": []}


def choice(game: Game, state: State, player: int, action: int) -> Json:
    """An action's own effect. Chance is left out, so this shows nothing of the future."""
    after = game.after(state, player, action)
    events = game.events(state, player, action, after)
    return {"action": action, "label": game.label(player, action), "events": events, "view": game.view(after)}
