"""How Qcade uses Numba: cached entry points, inlined helpers, and kernels that games and agents fill in."""

import zlib
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from filelock import FileLock
from numba.core import caching, config, types
from numba.extending import overload

from .cache import kernel_folder

Record: TypeAlias = Any
"""One aligned NumPy record. Kernels read `record.field`; Python reads `record["field"]`."""
Array: TypeAlias = np.ndarray[Any, Any]

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Kernels allocate nothing, so they run without Numba's reference counting (`_nrt`), which is slow in loops.
_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}

# Numba names record types by a per-process counter, so two games cached by different processes could
# silently run each other's rules. Name them by their layout instead.
types.Record.mangling_args = property(lambda record: ("Record", (zlib.crc32(record.name.encode()),)))


class _SharedCache(caching.FunctionCache):
    def __init__(self, function: Callable[..., Any]) -> None:
        package = "agents" if function.__module__.startswith("qcade.agents") else "engine"
        self._folder = kernel_folder(package)
        users_setting, config.CACHE_DIR = config.CACHE_DIR, str(self._folder)
        try:
            super().__init__(function)
        finally:
            config.CACHE_DIR = users_setting

    def save_overload(self, sig: object, data: object) -> None:
        # Two processes saving different signatures at once would both pick the same file name.
        with FileLock(self._folder / "save.lock"):
            super().save_overload(sig, data)


def kernel(function: _Function) -> _Function:
    """Compile a function that Python calls. It releases the GIL and is cached on disk."""
    # Unless told, it would inherit `forceinline` from whichever helper first calls it, and slow compiling.
    dispatcher = numba.njit(nogil=True, forceinline=False, **_OPTIONS)(function)
    dispatcher._cache = _SharedCache(function)
    return cast(_Function, dispatcher)


def inline(function: _Function) -> _Function:
    """Compile a helper into each kernel that calls it."""
    return cast(_Function, numba.njit(forceinline=True, **_OPTIONS)(function))


def implements(
    generic: Callable[..., Any], owner: np.dtype[np.void] | type
) -> Callable[[_Function], _Function]:
    """Make a function the body of `generic` where its first argument is this record type or NamedTuple."""

    def register(body: _Function) -> _Function:
        def select(first: Any, *_others: Any) -> _Function | None:
            if isinstance(owner, np.dtype):
                return body if first == numba.from_dtype(owner) else None
            return body if getattr(first, "instance_class", None) is owner else None

        overload(generic, jit_options={"forceinline": True, **_OPTIONS}, strict=False)(select)
        return body

    return register


def layout(**fields: object) -> np.dtype[np.void]:
    """A record type from `name=type` or `name=(type, shape)`."""
    return np.dtype(list(fields.items()), align=True)


def new_record(dtype: np.dtype[np.void]) -> Record:
    return np.zeros(1, dtype)[0]
