"""`qcade bot`."""

import contextlib
import signal
from typing import Annotated

import typer

from ...engine.errors import InputError
from .output import JsonFlag, print_json, stdout_kept_clean


def bot(
    file: Annotated[str, typer.Argument(metavar="FILE.py", help="Defines act(turn), as for qcade eval.")],
    server: Annotated[str, typer.Option(metavar="URL", help="The arcade.")] = "http://127.0.0.1:8000",
    token: Annotated[
        str | None,
        typer.Option(
            "--token",
            envvar="QCADE_BOT_TOKEN",
            metavar="TOKEN",
            help="From the arcade's Bots page. Without one, a bot is registered and its token kept.",
        ),
    ] = None,
    name: Annotated[
        str | None,
        typer.Option("--name", metavar="NAME", help="Name or rename it.", show_default="the file's"),
    ] = None,
    game: Annotated[
        list[str] | None,
        typer.Option(
            "--game",
            metavar="GAME",
            help="Such as snake or snake/duel; repeatable.",
            show_default="all that it can play",
        ),
    ] = None,
    ladder: Annotated[
        bool, typer.Option("--ladder", help="Climb each ladder until a rung holds it, then stop.")
    ] = False,
    rung: Annotated[int | None, typer.Option(metavar="N", min=1, max=5, help="Climb from here.")] = None,
    matches: Annotated[int | None, typer.Option(metavar="N", min=1, help="Stop after this many.")] = None,
    at_once: Annotated[int, typer.Option(metavar="N", min=1, max=8, help="Matches at a time.")] = 3,
    as_json: JsonFlag = False,
) -> None:
    """Connect your own agent to an arcade, where anybody can play it. Ctrl-C stops it.

    \b
    Example:
      qcade bot examples/greedy_bot.py --server http://127.0.0.1:8000
    """
    if not file.lower().endswith(".py"):
        raise InputError(f"a bot is a Python file that defines act(turn), and {file} does not end in .py")
    from .bot_client.arcade import RemoteArcade

    arcade = RemoteArcade(server)
    from .bot_client.brain import Brain
    from .bot_client.ladder import Climb
    from .bot_client.report import Report
    from .bot_client.session import Session
    from .compile_notice import compile_notice

    report = Report(arcade.url)
    with stdout_kept_clean() if as_json else contextlib.nullcontext():
        brain, served = Brain(file), arcade.games()
        with compile_notice():
            formats = brain.rehearse(game or [], served, report)
        climb = Climb(formats, rung or 1) if ladder or rung else None
        session = Session(arcade, brain, report, climb, matches)
        on_sigterm = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            with contextlib.suppress(KeyboardInterrupt):
                session.run(token, name, {"games": list(map(str, formats)), "at_once": at_once})
        finally:
            signal.signal(signal.SIGTERM, on_sigterm)
    if as_json:
        print_json(report.document())
    else:
        report.sum_up()
