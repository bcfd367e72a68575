"""`qcade train`."""

import contextlib
import os
import shlex
import signal
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...engine.errors import InputError
from .arguments import GameSpec, Jobs, RayAddress, check_seconds, cores
from .output import JsonFlag, counted, number, print_json
from .progress import progress
from .tensorboard_log import tensorboard_log, writer_type

if TYPE_CHECKING:
    from ...agents.learn.learner import Learner
    from ...agents.learn.run import Point, Run
    from ...engine.game import Json

    _Session = tuple[Run, Callable[[Point], None], list[int]]
    """The run, where to log its points, and the signals to stop that have come."""

_PLOT_FILE = "curve.png"


def train(
    game: GameSpec,
    learner: Annotated[str, typer.Argument(metavar="LEARNER", help="Such as ntuple or ntuple:size=small.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder of this run.")],
    seconds: Annotated[float, typer.Option(metavar="T", help="How long this command trains.")] = 60,
    seed: Annotated[int, typer.Option(metavar="S", help="Which training games it meets.")] = 0,
    jobs: Jobs = None,
    ray: RayAddress = None,
    as_json: JsonFlag = False,
    tensorboard: Annotated[bool, typer.Option("--tensorboard", help="Also log to DIR/tensorboard.")] = False,
    live: Annotated[
        bool, typer.Option("--live", help="Report in JSON lines, and take orders on standard input.")
    ] = False,
) -> None:
    """Teach a learner to play, and save its weights.

    Ctrl-C stops and saves. The same command then resumes, and trains for --seconds more.
    For pixel-dqn, GAME may also be a Gymnasium id with images and discrete actions.

    \b
    Example:
      qcade train 2048 ntuple:size=small --out runs/first --seconds 30
      qcade eval 2048 ntuple:weights=runs/first
      qcade train ALE/Pong-v5 pixel-dqn --out runs/pong --seconds 900
    """
    check_seconds(seconds)
    if live and as_json:
        raise InputError("--live prints JSON lines, and --json one document; choose one")
    if live and ray is not None:
        raise InputError("--live runs on this machine alone; leave out --ray")
    if not live and ("," in str(out) or str(out) != str(out).strip()):
        raise InputError(f"a spec could not name {str(out)!r}; choose a folder with no comma or outer spaces")
    if tensorboard:
        writer_type()  # refuse before anything is written
    folder = Path(os.path.expanduser(out))  # noqa: PTH111 - Path.expanduser raises on an unknown user
    session = _session(game, learner, folder, seed, cores(jobs, ray), tensorboard=tensorboard, live=live)
    if live:
        _train_live(session, seconds)
        return
    with session as (run, log, stop_requests):
        if run.resumed:
            typer.echo(f"Resuming the run in {run.folder} after {_totals(run)}.", err=True)
        with progress(f"Training {learner}", seconds) as report:
            for point in run.train(seconds):
                log(point)
                report(run.stint.seconds, f"{_totals(run)}, scoring {number(run.recent_score()[0])}")
                if stop_requests:
                    break
        with progress("Saving"):
            _save(run)
    summary = _summarise(run, game, interrupted=run.stint.seconds < seconds)
    if as_json:
        print_json(summary)
    else:
        _print_summary(run, summary)


def _train_live(session: AbstractContextManager["_Session"], seconds: float) -> None:
    from .train_live import LiveRun, report, report_failure

    try:
        with session as (run, log, stop_requests):
            for point in LiveRun(run, stop_requests).train(seconds):
                log(point)
            run.save()
    except InputError as error:
        report_failure(error)
        raise typer.Exit(1) from None
    report("end", state="stopped" if run.stint.seconds < seconds else "finished", reason=None)


@contextlib.contextmanager
def _session(
    game: str,
    learner: str,
    folder: Path,
    seed: int,
    jobs: AbstractContextManager[int],
    *,
    tensorboard: bool,
    live: bool,
) -> Iterator["_Session"]:
    from ...agents.learn.run import Run

    with jobs as count:
        with contextlib.nullcontext() if live else progress("Loading"):
            run = Run(_learner(game, learner, count), folder, seed)
        logging = tensorboard_log(run) if tensorboard else contextlib.nullcontext(lambda _: None)
        with run, logging as log, _stop_requests() as stop_requests:
            yield run, log, stop_requests


def _learner(game: str, learner: str, jobs: int) -> "Learner":
    from ...agents.gym.spec import names_an_env
    from ...agents.roster import make_learner
    from ...engine.registry import make_game

    if names_an_env(game):
        from ...agents.gym.learner import make_gym_learner

        return make_gym_learner(game, learner, jobs)
    return make_learner(make_game(game), learner, jobs)


@contextlib.contextmanager
def _stop_requests() -> Iterator[list[int]]:
    """Collect the signals that would end the command, so that it can finish its slice and save."""
    received: list[int] = []
    stoppers = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
    with contextlib.ExitStack() as handlers:
        for stopper in stoppers:
            if stopper.name == "SIGHUP" and signal.getsignal(stopper) == signal.SIG_IGN:
                continue  # under nohup
            previous = signal.signal(stopper, lambda signum, _: received.append(signum))
            handlers.callback(signal.signal, stopper, previous)
        yield received


def _save(run: "Run") -> None:
    run.save()
    from .plots import plot_curve

    plot_curve(run.record, run.folder / _PLOT_FILE)


def _totals(run: "Run") -> str:
    return f"{run.latest.seconds:,.1f} s and {counted(run.latest.games, 'game')}"


def _summarise(run: "Run", game_as_given: str, *, interrupted: bool) -> "Json":
    from ...agents.learn.run import CURVE_FILE
    from ...agents.weights_file import shipped_weights

    game, name, folder = run.learner.game, run.learner.name, str(run.folder)
    # A built-in name would win over a folder that is called the same.
    agent = f"{name}:weights={'./' * (folder in shipped_weights(game.name, name))}{folder}"
    recent_score, recent_games = run.recent_score()
    return {
        "game": game.spec,
        "learner": run.stint.learner,
        "out": folder,
        "seed": run.stint.seed,
        "jobs": run.stint.jobs,
        "resumed": run.resumed,
        "interrupted": interrupted,
        "seconds": round(run.stint.seconds, 3),
        "total_seconds": run.latest.seconds,
        "games": run.latest.games,
        "steps": run.latest.steps,
        "recent_score": recent_score if recent_games else None,
        "recent_games": recent_games,
        "curve": [point.model_dump() for point in run.record.curve],
        "curve_csv": str(run.folder / CURVE_FILE),
        "curve_png": str(run.folder / _PLOT_FILE),
        "agent": agent,
        "eval_command": shlex.join(["qcade", "eval", game_as_given, agent]),
    }


def _print_summary(run: "Run", summary: "Json") -> None:
    ending = "Stopped and saved" if summary["interrupted"] else "Saved"
    score, games = summary["recent_score"], counted(summary["recent_games"], "training game")
    recent = "No game has ended yet" if score is None else f"Its last {games} averaged {number(score)}"
    numbers = run.latest.readings | run.latest.weights
    readings = ", ".join(f"{name} {number(value)}" for name, value in numbers.items())
    typer.echo(
        f"{ending} in {run.folder}, after {_totals(run)} in all. The same command trains it further.\n"
        f"{recent}.{f' At the end: {readings}.' if readings else ''}\n"
        f"Learning curve: {summary['curve_png']} and {summary['curve_csv']}\n\n"
        f"Measure it on games that it has not met:\n  {summary['eval_command']}"
    )
