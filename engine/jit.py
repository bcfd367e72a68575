"""How Qcade uses Numba: cached entry points, inlined helpers, and kernels that games and agents fill in."""

import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from filelock import FileLock
from numba.core import caching, config, pythonapi, sigutils, types
from numba.core.runtime import rtsys
from numba.extending import overload

from .cache import ROOT, game_folder, kernel_folder, note_use
from .records import address_of

Record: TypeAlias = Any
"""One aligned NumPy record. Kernels read `record.field`; Python reads `record["field"]`."""
Array: TypeAlias = np.ndarray[Any, Any]

_Function = TypeVar("_Function", bound=Callable[..., Any])

# Kernels allocate nothing, so they run without Numba's reference counting (`_nrt`), which is slow in loops.
_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}

# Numba names record types by a per-process counter, so two games cached by different processes could
# silently run each other's rules. Name them by their layout instead.
types.Record.mangling_args = property(lambda record: ("Record", (zlib.crc32(record.name.encode()),)))
# A private hook, which makes every call from Python 3 to 4 µs quicker. A test fails if Numba drops it.
pythonapi.PythonAPI.extract_record_data = address_of

_GAME_OF_STATE: dict[types.Record, str | None] = {}


def _games_in(argument: types.Type) -> Iterator[str | None]:
    if isinstance(argument, types.BaseNamedTuple):
        yield game_folder(argument.instance_class.__module__)
        for member in argument:
            yield from _games_in(member)
    else:
        yield _GAME_OF_STATE.get(argument.dtype if isinstance(argument, types.Array) else argument)


class _Locator(caching.UserProvidedCacheLocator):
    @classmethod
    def get_suitable_cache_subpath(cls, source: str) -> str:
        """Leaves out where Qcade is installed, so that a moved or second copy need not compile again."""
        return str(super().get_suitable_cache_subpath(source.removeprefix(str(ROOT))))


class _Storage(caching.CompileResultCacheImpl):
    _locator_classes = (_Locator,)


class _FunctionCache(caching.FunctionCache):
    _impl_class = _Storage

    def load_overload(self, sig: Any, target_context: object) -> Any:
        """Numba's own first readies the whole compiler, which is a fifth of a short command's time."""
        rtsys.initialize(target_context)  # all that machine code can link to
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)


class _CachePerGame(caching.NullCache):
    """Files each compiled signature under the game that it is for, so that editing one spares the others."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._package = "agents" if function.__module__.startswith("qcade.agents") else "engine"
        self._own_game = game_folder(function.__module__)
        kernel_folder(self._package, self._own_game)  # reads the sources as they are at import

    def load_overload(self, sig: Any, target_context: object) -> Any:
        return self._cache_in(self._folder_for(sig)).load_overload(sig, target_context)

    def save_overload(self, sig: Any, data: object) -> None:
        folder = self._folder_for(sig)
        cache = self._cache_in(folder)
        # Two processes saving different signatures at once would both pick the same file name.
        with FileLock(folder / "save.lock"):
            cache.save_overload(sig, data)

    def _folder_for(self, sig: Any) -> Path:
        games = (game for argument in sigutils.normalize_signature(sig)[0] for game in _games_in(argument))
        return kernel_folder(self._package, self._own_game or next(filter(None, games), None))

    def _cache_in(self, folder: Path) -> Any:
        note_use(folder)
        users_setting, config.CACHE_DIR = config.CACHE_DIR, str(folder)  # under Numba's compiler lock
        try:
            return _FunctionCache(self._function)
        finally:
            config.CACHE_DIR = users_setting


def kernel(function: _Function) -> _Function:
    """Compile a function that Python calls. It releases the GIL and is cached on disk."""
    # Unless told, it would inherit `forceinline` from whichever helper first calls it, and slow compiling.
    dispatcher = numba.njit(nogil=True, forceinline=False, **_OPTIONS)(function)
    dispatcher._cache = _CachePerGame(function)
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

        if isinstance(owner, np.dtype) and (game := game_folder(body.__module__)):
            _GAME_OF_STATE[numba.from_dtype(owner)] = game
        overload(generic, jit_options={"forceinline": True, **_OPTIONS}, strict=False)(select)
        return body

    return register


def layout(**fields: object) -> np.dtype[np.void]:
    """A record type from `name=type` or `name=(type, shape)`."""
    return np.dtype(list(fields.items()), align=True)


def new_record(dtype: np.dtype[np.void]) -> Record:
    return np.zeros(1, dtype)[0]


@inline
def widen(value: int) -> int:
    """As an int64. Numba's `int` keeps a small type, and an unsigned one beside a signed makes a float."""
    return np.int64(value)  # type: ignore[return-value]
