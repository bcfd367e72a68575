"""From a visitor's request to the setup of a match."""

from ...agents.learn.checkpoints import checkpoints_in
from ...agents.roster import make_visitors_agent
from ...engine.errors import InputError
from ...engine.registry import make_visitors_game
from ..matches.pairing import Pairing
from ..matches.setup import Seat, Setup, agent_seat, fresh_seed, person_seat, rung_seat
from .messages import NewMatch

_FASTEST_RUNG = 10


def setup_for(request: NewMatch, visitor: str) -> Setup:
    """This may load an agent's weights, so call it on a thread."""
    if request.rung or request.agent:
        return _contest_setup(request, visitor)
    game = make_visitors_game(request.game)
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


def _contest_setup(request: NewMatch, visitor: str) -> Setup:
    pairing = Pairing(request.game, request.kind, request.rung)
    opponent = _guest_seat(pairing, request.agent) if request.agent else pairing.ladder_seat()
    pace = request.pace if "pace" in request.model_fields_set else None
    if pace is not None:
        if pairing.contest.layout != "timed" or not 0 < pace <= _FASTEST_RUNG:
            raise InputError(
                f"only a real-time contest takes a pace, of up to {_FASTEST_RUNG} moves a second"
            )
        opponent = opponent.model_copy(update={"pace_ms": round(1000 / pace)})
    rated = not (request.practice or request.agent or pace)
    setup = pairing.setup(person_seat(visitor), opponent, rated=rated)
    return setup.model_copy(update={"pace_chosen": pace is not None})


def _guest_seat(pairing: Pairing, spec: str) -> Seat:
    agent = make_visitors_agent(pairing.game, spec)
    name = f"Trained {agent.name}" if any(checkpoints_in(agent.spec)) else agent.spec
    seat = rung_seat(agent, pairing.rung, pairing.number, fresh_seed())
    return seat.model_copy(update={"name": name, "rung": None})
