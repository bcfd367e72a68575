"""Tables and bars for the terminal, in one style."""

from rich import box
from rich.table import Table
from rich.text import Text

ACCENTS = ("cyan", "magenta", "yellow", "green", "blue", "red")

_PARTIAL_BLOCKS = ("", "▏", "▎", "▍", "▌", "▋", "▊", "▉")


def table(*columns: str, ruled: bool = True) -> Table:
    """A column whose heading starts with `>` holds figures, which stay on one line. The others fold."""
    drawn = Table(
        box=box.SIMPLE_HEAD if ruled else None,
        show_header=any(column.removeprefix(">") for column in columns),
        show_edge=False,
        pad_edge=False,
    )
    for column in columns:
        if column.startswith(">"):
            drawn.add_column(column[1:], justify="right", no_wrap=True)
        else:
            drawn.add_column(column, overflow="fold")
    return drawn


def bar(share: float, width: int, style: str = ACCENTS[0]) -> Text:
    """Anything above zero leaves a mark."""
    eighths = max(1, round(8 * width * share)) if share > 0 else 0
    return Text.assemble(("█" * (eighths // 8) + _PARTIAL_BLOCKS[eighths % 8], style))


def heading(text: str) -> Text:
    return Text(text, "bold")
