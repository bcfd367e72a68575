"""Processor instructions that Python has no operator for."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.cpu import CPUContext
from numba.extending import intrinsic

_instruction: Callable[[Callable[..., Any]], Callable[..., int]] = intrinsic
_array_instruction: Callable[[Callable[..., Any]], Callable[[int], Any]] = intrinsic


@_instruction
def count_ones(_context: Any, word: Any) -> Any:
    return types.int64(types.int64), lambda _context, builder, _signature, args: builder.ctpop(args[0])


@_instruction
def lowest_one(_context: Any, word: Any) -> Any:
    """The place of the lowest set bit: 0b0110_1000 → 3."""

    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.false_bit)

    return types.int64(types.int64), build


@_instruction
def bit_length(_context: Any, word: Any) -> Any:
    """One more than the place of the highest set bit: 0b0110_1000 → 7, and 0 → 0."""

    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.sub(args[0].type(64), builder.ctlz(args[0], cgutils.false_bit))

    return types.int64(types.int64), build


@_array_instruction
def stack_words(_context: Any, count: Any) -> Any:
    """A constant number of uninitialised int32s, which last until the kernel returns."""
    if not isinstance(count, types.IntegerLiteral):
        return None
    array_type = types.int32[::1]

    def build(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        words = context.make_array(array_type)(context, builder)
        data = cgutils.alloca_once(builder, ir.IntType(32), size=count.literal_value)
        four_bytes = context.get_constant(types.intp, 4)
        length = context.get_constant(types.intp, count.literal_value)
        extent = {"shape": [length], "strides": [four_bytes], "itemsize": four_bytes}
        context.populate_array(words, data=data, meminfo=None, **extent)
        return words._getvalue()

    return array_type(count), build


@_instruction
def prefetch(_context: Any, array: Any, index: Any) -> Any:
    """Start loading `array[index]` into the processor's cache, so that a later read need not wait."""

    def build(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        if not isinstance(context, CPUContext):  # a GPU hides the wait by running other threads
            return context.get_dummy_value()
        address = builder.gep(context.make_array(array)(context, builder, args[0]).data, [args[1]])
        word = ir.IntType(32)
        signature = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, word, word, word])
        hint = cgutils.get_or_insert_function(builder.module, signature, "llvm.prefetch.p0")
        for_reading, keep_close, data_cache = word(0), word(3), word(1)
        builder.call(hint, [builder.bitcast(address, cgutils.voidptr_t), for_reading, keep_close, data_cache])
        return context.get_dummy_value()

    return types.void(array, types.intp), build
