"""From a visitor's request to the setup of a match."""

from dataclasses import replace

from ...agents.learn.checkpoints import checkpoints_in
from ...agents.roster import make_visitors_agent, roster
from ...engine.errors import InputError, unknown
from ...engine.game import Game
from ...engine.registry import make_visitors_game
from ..matches.setup import Setup, agent_seat, fresh_seed, person_seat, rung_seat, terms_of
from .messages import NewMatch

_FASTEST_RUNG = 10
_GUESTS_RUNG = 2  # an agent from off the ladder plays at this rung's pace, which a newcomer can keep


def setup_for(request: NewMatch, visitor: str) -> Setup:
    """This may load an agent's weights, so call it on a thread."""
    game = make_visitors_game(request.game)
    if request.rung or request.agent:
        return _contest_setup(game, request, request.rung or _GUESTS_RUNG, visitor)
    seed = fresh_seed() if request.seed is None else request.seed
    # As in `qcade eval`, a seed fixes the whole game, the agents' own dice included.
    agents = tuple(agent_seat(make_visitors_agent(game, spec), seed) for spec in request.agents)
    return Setup(
        kind=request.kind,
        game=game.resolved_spec,
        seed=seed,
        seed_chosen=request.seed is not None,
        position=None if request.position is None else game.to_text(game.from_text(request.position)),
        seats=agents or (person_seat(visitor),),
    )


def _contest_setup(game: Game, request: NewMatch, number: int, visitor: str) -> Setup:
    contests = {contest.name: contest for contest in game.contests}
    if request.kind not in contests:
        raise unknown(f"{game.name} contest", request.kind, contests)
    if game.spec != game.name:
        raise InputError(f"a contest sets the game's options itself, so ask for just {game.name}")
    contest = contests[request.kind]
    rung = roster(game.name).ladders[contest.name][number - 1]
    pace = request.pace if "pace" in request.model_fields_set else None
    if pace is not None:
        if contest.layout != "timed" or not 0 < pace <= _FASTEST_RUNG:
            raise InputError(
                f"only a real-time contest takes a pace, of up to {_FASTEST_RUNG} moves a second"
            )
        rung = replace(rung, pace=1 / pace)
    game = make_visitors_game(rung.game or contest.game)
    agent = make_visitors_agent(game, request.agent or rung.agent)
    opponent = rung_seat(agent, rung, number, fresh_seed())
    if request.agent:
        is_trained = any(checkpoints_in(agent.spec))
        name = f"Trained {agent.name}" if is_trained else agent.spec
        opponent = opponent.model_copy(update={"name": name, "rung": None})
    return Setup(
        kind=contest.name,
        game=game.resolved_spec,
        seed=fresh_seed(),
        pace_chosen=pace is not None,
        seats=(person_seat(visitor), opponent),
        terms=terms_of(contest),
    )
