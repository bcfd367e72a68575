"""`qcade match3-tests`."""

from typing import TYPE_CHECKING, Annotated

import typer

from ...engine.errors import InputError
from .arguments import Jobs, PlotFile, RayAddress, cores
from .evaluate import FirstSeed, Games, play_with_progress
from .output import JsonFlag, print_json, stdout_kept_clean
from .progress import progress

if TYPE_CHECKING:
    from ...agents.evaluation import Trial
    from ...engine.game import Json


def match3_tests(
    agents: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[AGENT]...", help="Who plays beside random, if not greedy and every shipped network."
        ),
    ] = None,
    levels: Annotated[
        str, typer.Option(metavar="LEVEL", help="A folder, a file, or a built-in level or set.")
    ] = "default",
    games: Games = 100,
    seed: FirstSeed = 0,
    jobs: Jobs = None,
    ray: RayAddress = None,
    plot: PlotFile = None,
    as_json: JsonFlag = False,
) -> None:
    """Test how well agents find Match-3's moves.

    With every swap allowed, it measures the return, and the rank and the reward of the first valid swap in
    each agent's ordering: on the levels, and then on their distinct rotations. The published figures for
    these tests stand below. --plot draws the agents' training curves.

    \b
    Examples:
      qcade match3-tests --jobs 2 --plot curves.png
      qcade match3-tests my_agent.py a3c --levels my_levels --games 1000
    """
    from ...agents.evaluation import Trial, evaluation_seeds
    from ...agents.match3 import policy_tests as tests
    from .plots import check_path
    from .policy_report import plot_training, print_tests

    seeds = evaluation_seeds(seed, games)
    specs = dict.fromkeys([tests.BASELINE, *(agents or tests.shipped_agents())])
    with stdout_kept_clean(), cores(jobs, ray) as count:
        with progress("Loading"):
            trials = {
                scenario: [Trial(tests.scenario_spec(levels, scenario), spec) for spec in specs]
                for scenario in tests.SCENARIOS
            }
        if plot:  # first, since it needs no games
            check_path(plot)
            played = (trial.agent for trial in trials["levels"])
            records = {agent.spec: record for agent in played if (record := tests.training_record(agent))}
            if not records:
                raise InputError("--plot draws training curves, and none of these agents has one")
            plot_training(records, plot)
            typer.echo(f"Wrote {plot}", err=True)
        tables = [_table(scenario, playing, seeds, count) for scenario, playing in trials.items()]
    (print_json if as_json else print_tests)({"games": games, "seed": seed, "scenarios": tables})


def _table(scenario: str, trials: list["Trial"], seeds: range, jobs: int) -> "Json":
    from ...agents.match3.policy_tests import measured_row, published_rows, with_ratios

    rows = [measured_row(trial.agent, play_with_progress(trial, seeds, jobs)) for trial in trials]
    return {
        "scenario": scenario,
        "game": trials[0].game.spec,
        "levels": int(trials[0].game.tables["count"]),
        "measured": with_ratios(rows),
        "published": with_ratios(published_rows(scenario)),
    }
