"""Calling a kernel by its address.

Numba copies a callee into every kernel above it, and optimises each copy afresh. For a large callee that is
most of the time spent compiling. Called by address, it is compiled once.
"""

from collections.abc import Callable
from typing import Any

import numba
from numba import types
from numba.extending import intrinsic

_instruction: Callable[[Callable[..., Any]], Callable[..., None]] = intrinsic


def address_of(function: Any, *example_arguments: object) -> int:
    """Where a kernel's code lies in this process. Keep it in data: as a constant it would be cached."""
    signature = tuple(map(numba.typeof, example_arguments))
    function.compile(signature)
    compiled = function.overloads[signature]
    return int(compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name))


@_instruction
def call_at(_context: Any, address: Any, arguments: Any) -> Any:
    """Call a kernel that returns nothing, with a tuple of arguments of exactly its example's types."""

    def build(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        convention, kinds = context.call_conv, tuple(arguments)
        callee = builder.inttoptr(args[0], convention.get_function_type(types.none, kinds).as_pointer())
        values = [builder.extract_value(args[1], place) for place in range(len(kinds))]
        status, _ = convention.call_function(builder, callee, types.none, kinds, values)
        with builder.if_then(status.is_error, likely=False):
            convention.return_status_propagate(builder, status)
        return context.get_dummy_value()

    return types.none(types.intp, arguments), build
