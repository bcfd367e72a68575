"""Saying so when the wait is the compiler's."""

import sys
from contextlib import AbstractContextManager

from numba.core import event


class _Notice(event.Listener):
    told = False

    def on_start(self, _: object) -> None:
        if not self.told:
            self.told = True
            print("Compiling to machine code. This happens only on a first run.", file=sys.stderr)

    def on_end(self, _: object) -> None:
        """The progress that follows says enough."""


_NOTICE = _Notice()


def compile_notice() -> AbstractContextManager[None]:
    """Numba raises this event only for a kernel that is missing from the cache."""
    listening: AbstractContextManager[None] = event.install_listener("numba:compile", _NOTICE)
    return listening
