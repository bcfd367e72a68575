"""Quick ways round what is slow about a NumPy record: copying it, reading it, and passing it to a kernel."""

import functools
from collections import namedtuple
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba.core import cgutils

Fields: TypeAlias = Any
"""A record as a named tuple of Python numbers, and of arrays that are still the record's."""

_PLAIN_BYTES = ir.IntType(32)(0)  # PyBUF_SIMPLE


def copy_of(record: Any) -> Any:
    """NumPy's own `copy` goes field by field, and takes up to ten times as long."""
    return np.ndarray(1, record.dtype, bytearray(record.tobytes()))[0]


def fields_of(record: Any) -> Fields:
    """All at once, for the price of reading five."""
    return _tuple_type(record.dtype)._make(record.item())


@functools.cache
def _tuple_type(dtype: np.dtype[np.void]) -> Any:
    return namedtuple("Fields", dtype.names or ())


def address_of(api: Any, record: ir.Value, buffer: ir.Value) -> ir.Value:
    """How a kernel finds a record. Numba's own way has NumPy spell out every field, in up to 4 µs."""
    arguments = [record, buffer, _PLAIN_BYTES]
    signature = ir.FunctionType(_PLAIN_BYTES.type, [argument.type for argument in arguments])
    get_buffer = cgutils.get_or_insert_function(api.module, signature, "PyObject_GetBuffer")
    api.builder.call(get_buffer, arguments)
    # A buffer's first field is its address, which a failure leaves null.
    return api.builder.load(api.builder.bitcast(buffer, api.voidptr.as_pointer()))
