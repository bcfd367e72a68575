"""Numba keeps each cached kernel's LLVM module unpacked, in case another kernel is compiled against it.

A server loads every kernel and seldom compiles one, so it keeps them packed, which saves two fifths of their
memory. This reaches into Numba's private parts, and tests/server/test_bitcode.py fails if they change.
"""

from typing import Any

from llvmlite.binding import parse_bitcode
from numba.core.codegen import CPUCodeLibrary, JITCodeLibrary


def keep_packed() -> None:
    JITCodeLibrary._unserialize = classmethod(_load)
    JITCodeLibrary._get_module_for_linking = _unpack


def _load(library_type: type, codegen: object, saved: tuple[str, str, Any]) -> Any:
    library = CPUCodeLibrary._unserialize.__func__(library_type, codegen, saved)
    if library._shared_module is not None:
        library._shared_module.close()
        library._shared_module, (_, library.bitcode) = None, saved[2]
    return library


def _unpack(library: Any) -> Any:
    if library._shared_module is None and hasattr(library, "bitcode"):
        library._shared_module = parse_bitcode(library.bitcode)
    return CPUCodeLibrary._get_module_for_linking(library)
