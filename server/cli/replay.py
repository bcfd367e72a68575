"""`qcade replay`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...engine.errors import InputError
from .output import JsonFlag, console, counted, print_json, spec_title
from .progress import progress

if TYPE_CHECKING:
    from ..matches.match import Match


def replay(
    file: Annotated[Path, typer.Argument(help="A match exported from the arcade.", show_default=False)],
    gif: Annotated[Path | None, typer.Option(help="Also draw the match into this animated GIF.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Verify an exported match by playing its moves again.

    \b
    Example:
      qcade replay qcade-2048-k7m2p9xw4c.json --gif match.gif
    """
    from ..matches.export import MAX_FILE_BYTES, import_match

    try:
        with file.open("rb") as opened:
            data = opened.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from None
    with progress("Replaying", 1):
        match = import_match(data)
    if gif:
        _write_gif(match, gif)

    seats = [
        {"name": seat.name, "agent": seat.agent, **stats}
        for seat, stats in zip(match.setup.seats, match.seats_stats, strict=True)
    ]
    if as_json:
        about = {
            "verified": True,
            "kind": match.setup.kind,
            "game": match.game.spec,
            "seed": match.setup.seed,
        }
        result = asdict(match.result) if match.result else None
        print_json(about | {"assisted": match.assisted, "seats": seats, "result": result})
    else:
        _describe(match)


def _describe(match: "Match") -> None:
    out, game = console(), spec_title(match.game.spec)
    out.print(f"Verified: a {match.setup.kind} match of {game} on seed {match.setup.seed}.")
    terms = match.setup.terms
    for seat, stats in zip(match.setup.seats, match.seats_stats, strict=True):
        made = f"{stats['score']:,}"
        if terms and terms.layout == "shared":  # where a score is only a lead
            made = f"{terms.lead.replace('_', ' ')} {stats[terms.lead]:,},"
        out.print(f"  {seat.name}: {made} in {counted(stats['moves'], 'move')}")
    if match.result is None:
        out.print("It was exported before the end.")
    else:
        winner = "" if match.result.winner is None else f"{match.setup.seats[match.result.winner].name} won. "
        out.print(f"{winner}{match.result.reason}.")


def _write_gif(match: "Match", path: Path) -> None:
    from ..matches.animation import drawn_moves, write_gif

    moves = drawn_moves(match)
    try:
        with path.open("wb") as target, progress("Drawing", len(moves)) as report:
            names = [seat.name for seat in match.setup.seats]
            write_gif(match, names, moves, target, lambda done: report(done, ""))
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
