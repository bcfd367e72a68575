"""Sixteen numbers that a kernel treats as one (SIMD), so code for one board works on sixteen at once.

Python's operators work lane by lane, and a plain number stands for sixteen copies of itself. Lanes hold
int32s until they meet a float. A comparison gives 0 or 1. A processor with narrower registers takes more
instructions to reach the same result.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LANES = 16
Lanes: TypeAlias = Any

_instruction: Callable[[Callable[..., Any]], Callable[..., Any]] = intrinsic


class _LanesType(types.Type):
    def __init__(self, element: Any, machine_element: Any, suffix: str) -> None:
        super().__init__(f"Lanes({element})")
        self.element, self.suffix = element, suffix
        self.vector = ir.VectorType(machine_element, LANES)


_INTS = _LanesType(types.int32, ir.IntType(32), f"v{LANES}i32")
_REALS = _LanesType(types.float64, ir.DoubleType(), f"v{LANES}f64")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.vector))


def _convert(context: Any, builder: Any, value: Any, kind: Any, wanted: _LanesType) -> Any:
    if isinstance(kind, _LanesType):
        return value if kind == wanted else builder.sitofp(value, wanted.vector)
    number = context.cast(builder, value, kind, wanted.element)
    first = builder.insert_element(wanted.vector(ir.Undefined), number, cgutils.int32_t(0))
    return builder.shuffle_vector(first, first, _INTS.vector(None))


def _call(builder: Any, name: str, kind: _LanesType, *args: Any, returns: Any = None) -> Any:
    signature = ir.FunctionType(returns or kind.vector, [arg.type for arg in args])
    function = cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name}.{kind.suffix}")
    return builder.call(function, args)


def _define(functions: Sequence[Any], on_ints: str | None, on_reals: str | None = None) -> None:
    """Teach two-argument functions to take lanes, given the name of LLVM's instruction for each kind."""

    def result_type(left: Any, right: Any) -> _LanesType | None:
        if not isinstance(left, _LanesType) and not isinstance(right, _LanesType):
            return None
        if on_ints and not any(kind == _REALS or isinstance(kind, types.Float) for kind in (left, right)):
            return _INTS
        return _REALS if on_reals else None

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kind = signature.return_type
        pair = [_convert(context, builder, *each, kind) for each in zip(args, signature.args, strict=True)]
        name = str(on_ints if kind == _INTS else on_reals)
        if not name[0].isalpha():
            return builder.zext(builder.icmp_signed(name, *pair), kind.vector)
        return getattr(builder, name)(*pair) if hasattr(builder, name) else _call(builder, name, kind, *pair)

    for function in functions:
        type_callable(function)(lambda _context: result_type)
        for other in (_LanesType, types.Number, types.Boolean):
            lower_builtin(function, _LanesType, other)(build)
        lower_builtin(function, types.Number, _LanesType)(build)


def larger(left: Lanes, right: Lanes) -> Lanes:
    raise NotImplementedError


def smaller(left: Lanes, right: Lanes) -> Lanes:
    raise NotImplementedError


_define((operator.add, operator.iadd), "add", "fadd")
_define((operator.sub, operator.isub), "sub", "fsub")
_define((operator.mul, operator.imul), "mul", "fmul")
_define((operator.truediv,), None, "fdiv")
_define((operator.and_, operator.iand), "and_")
_define((operator.or_, operator.ior), "or_")
_define((operator.xor,), "xor")
_define((operator.lshift,), "shl")
_define((operator.rshift,), "lshr")
_define((operator.eq,), "==")
_define((operator.ne,), "!=")
_define((operator.gt,), ">")
_define((operator.ge,), ">=")
_define((larger,), "smax", "maxnum")
_define((smaller,), "smin", "minnum")
type_callable(operator.invert)(lambda _context: lambda bits: _INTS if bits == _INTS else None)
lower_builtin(operator.invert, _LanesType)(lambda _context, builder, _signature, args: builder.not_(args[0]))


@_instruction
def every_lane(_context: Any, number: Any) -> Any:
    kind = _REALS if isinstance(number, types.Float) else _INTS
    return kind(number), lambda context, builder, _, args: _convert(context, builder, args[0], number, kind)


@_instruction
def ones(_context: Any, bits: Any) -> Any:
    """How many bits are set."""
    return _INTS(_INTS), lambda _context, builder, _, args: _call(builder, "ctpop", _INTS, args[0])


@_instruction
def length(_context: Any, bits: Any) -> Any:
    """One more than the place of the highest set bit: a column's height.

    It is read from a float's exponent, since before AVX-512 no instruction counts a vector's leading zeros.
    """

    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        every = _INTS.vector
        thinned = builder.and_(args[0], builder.not_(builder.lshr(args[0], every(1))))  # so none rounds up
        floats = builder.bitcast(builder.sitofp(thinned, ir.VectorType(ir.FloatType(), LANES)), every)
        exponent = builder.sub(builder.lshr(floats, every(23)), every(126))
        return _call(builder, "smin", _INTS, _call(builder, "smax", _INTS, exponent, every(0)), every(32))

    return _INTS(_INTS), build


@_instruction
def square_root(_context: Any, reals: Any) -> Any:
    return _REALS(_REALS), lambda _context, builder, _, args: _call(builder, "sqrt", _REALS, args[0])


@_instruction
def any_lane(_context: Any, bits: Any) -> Any:
    def build(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        merged = _call(builder, "vector.reduce.or", _INTS, args[0], returns=cgutils.int32_t)
        return builder.icmp_signed("!=", merged, merged.type(0))

    return types.boolean(_INTS), build


def _kind_in(array: Any) -> _LanesType:
    return {types.int32: _INTS, types.float64: _REALS}[array.dtype]


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    return builder.gep(data, [builder.mul(args[1], args[1].type(LANES))])


@_instruction
def load(_context: Any, array: Any, row: Any) -> Any:
    """`array[row]`, from a contiguous array whose rows hold LANES int32s or float64s."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, signature, args), typ=_kind_in(array).vector, align=4)

    return _kind_in(array)(array, types.intp), build


@_instruction
def store(_context: Any, array: Any, row: Any, lanes: Any) -> Any:
    """`array[row] = lanes`."""
    kind = _kind_in(array)

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = builder.bitcast(_address(context, builder, signature, args), kind.vector.as_pointer())
        builder.store(_convert(context, builder, args[2], lanes, kind), address, align=4)
        return context.get_dummy_value()

    return types.void(array, types.intp, lanes), build


def by_number(functions: Sequence[Any]) -> Callable[[int, Any], Lanes]:
    """A kernel's way to say `functions[number](argument)`. The lanes that come back are floats."""

    def call(typing: Any, number: Any, argument: Any) -> Any:
        callees = [types.Dispatcher(function) for function in functions]
        signatures = [callee.get_call_type(typing, (argument,), {}) for callee in callees]

        def build(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            result, done = cgutils.alloca_once(builder, _REALS.vector), builder.append_basic_block()
            switch = builder.switch(args[0], done)
            for case, (callee, signature) in enumerate(zip(callees, signatures, strict=True)):
                builder.position_at_end(builder.append_basic_block())
                switch.add_case(case, builder.block)
                lanes = context.get_function(callee, signature)(builder, args[1:])
                builder.store(_convert(context, builder, lanes, signature.return_type, _REALS), result)
                builder.branch(done)
            builder.position_at_end(done)
            return builder.load(result)

        return _REALS(types.intp, argument), build

    return _instruction(call)
