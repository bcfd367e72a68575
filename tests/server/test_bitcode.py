import numba
from numba.core import config
from numba.core.codegen import JITCodeLibrary

from qcade.server import bitcode


def double(number):
    return 2 * number


def test_a_cached_kernel_stays_packed_until_another_is_compiled_against_it(tmp_path, monkeypatch):
    monkeypatch.setattr(config, "CACHE_DIR", str(tmp_path))
    for hook in "_unserialize", "_get_module_for_linking":
        monkeypatch.setattr(JITCodeLibrary, hook, getattr(JITCodeLibrary, hook))  # to have it put back
    bitcode.keep_packed()
    numba.njit(cache=True)(double)(1)
    loaded = numba.njit(cache=True)(double)
    assert (loaded(2), loaded.stats.cache_hits.total()) == (4, 1)
    [compiled] = loaded.overloads.values()
    assert compiled.library._shared_module is None

    assert numba.njit(lambda number: loaded(number) + 1)(3) == 7
    assert compiled.library._shared_module is not None
