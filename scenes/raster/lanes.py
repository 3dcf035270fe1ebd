"""Sixteen numbers that Numba treats as one, so that a kernel reads like a shader and runs as SIMD.

`Lanes` are float32, int32 or boolean, and exist only inside compiled code. Arithmetic, comparison and bit
operators work lane by lane, and spread plain numbers over all lanes. Integers wrap, and `>>` shifts zeros in.
LLVM maps them onto whatever vectors the processor has, with the same results on all.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

Lanes: TypeAlias = Any
WIDTH = 16

_I1, _I32, _I64 = ir.IntType(1), ir.IntType(32), ir.IntType(64)
_ELEMENTS = {types.float32: ir.FloatType(), types.int32: _I32, types.boolean: _I1}


class _LanesType(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(name=f"Lanes({dtype})")

    @property
    def vector(self) -> ir.VectorType:
        return ir.VectorType(_ELEMENTS[self.dtype], WIDTH)


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: _LanesType) -> None:
        super().__init__(manager, lanes, lanes.vector)


_FLOATS, _INTS, _FLAGS = (_LanesType(dtype) for dtype in _ELEMENTS)


def _common(*operands: Any) -> _LanesType:
    dtypes = [getattr(operand, "dtype", operand) for operand in operands]
    if any(isinstance(dtype, types.Float) for dtype in dtypes):
        return _FLOATS
    return _FLAGS if all(isinstance(dtype, types.Boolean) for dtype in dtypes) else _INTS


def _indices(values: Any) -> ir.Constant:
    values = list(values)
    return ir.Constant(ir.VectorType(_I32, len(values)), values)


def _convert(context: Any, builder: Any, value: Any, source: Any, target: _LanesType) -> Any:
    if source == target:
        return value
    if source == _FLAGS:
        return builder.select(value, target.vector([1] * WIDTH), target.vector([0] * WIDTH))
    if isinstance(source, _LanesType):
        return (builder.sitofp if target == _FLOATS else builder.fptosi)(value, target.vector)
    scalar = context.cast(builder, value, source, target.dtype)
    first = builder.insert_element(target.vector(ir.Undefined), scalar, _I32(0))
    return builder.shuffle_vector(first, first, _indices([0] * WIDTH))


def _define(function: Any, emit: Callable[..., Any], result: _LanesType | None = None) -> None:
    """Teach Numba a function of two operands. `emit` gets the builder, `is_float` and both as vectors."""

    def infer(a: Any, b: Any) -> _LanesType | None:
        return (result or _common(a, b)) if _LanesType in (type(a), type(b)) else None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        common = _common(*signature.args)
        pairs = zip(values, signature.args, strict=True)
        return emit(builder, common == _FLOATS, *(_convert(context, builder, *p, common) for p in pairs))

    type_callable(function)(lambda _context: infer)
    for operands in ((_LanesType, _LanesType), (_LanesType, types.Number), (types.Number, _LanesType)):
        lower_builtin(function, *operands)(lower)


def _arithmetic(for_floats: str, for_ints: str) -> Callable[..., Any]:
    return lambda builder, is_float, a, b: getattr(builder, for_floats if is_float else for_ints)(a, b)


def _comparison(symbol: str) -> Callable[..., Any]:
    return lambda builder, is_float, a, b: (builder.fcmp_ordered if is_float else builder.icmp_signed)(
        symbol, a, b
    )


def _extreme(symbol: str) -> Callable[..., Any]:
    return lambda builder, is_float, a, b: builder.select(_comparison(symbol)(builder, is_float, a, b), a, b)


def minimum(a: Lanes, b: Lanes) -> Lanes:
    """The lesser in each lane; `b` where `a` is NaN."""


def maximum(a: Lanes, b: Lanes) -> Lanes:
    """The greater in each lane; `b` where `a` is NaN."""


for _name, _instructions in {
    "add": ("fadd", "add"),
    "sub": ("fsub", "sub"),
    "mul": ("fmul", "mul"),
    "truediv": ("fdiv", ""),
    "and": ("", "and_"),
    "or": ("", "or_"),
    "lshift": ("", "shl"),
    "rshift": ("", "lshr"),
}.items():
    _define(getattr(operator, f"__{_name}__"), _arithmetic(*_instructions))
    _define(getattr(operator, f"__i{_name}__"), _arithmetic(*_instructions))
for _name, _symbol in {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}.items():
    _define(getattr(operator, _name), _comparison(_symbol), _FLAGS)
_define(minimum, _extreme("<"))
_define(maximum, _extreme(">"))


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


def _of_floats(name: str) -> Any:
    @intrinsic
    def function(_typing: Any, x: Any) -> Any:
        return _FLOATS(_FLOATS), lambda _context, builder, _signature, values: _call(
            builder, f"llvm.{name}.v{WIDTH}f32", _FLOATS.vector, *values
        )

    return function


def _conversion(target: _LanesType) -> Any:
    @intrinsic
    def function(_typing: Any, x: Any) -> Any:
        return target(x), lambda context, builder, _, values: _convert(context, builder, values[0], x, target)

    return function


sqrt, floor, absolute = _of_floats("sqrt"), _of_floats("floor"), _of_floats("fabs")
floats, ints = _conversion(_FLOATS), _conversion(_INTS)


@intrinsic
def ramp(_typing: Any) -> Any:
    """The integers 0 to 15."""
    return _INTS(), lambda *_: _indices(range(WIDTH))


@intrinsic
def select(_typing: Any, flags: Any, yes: Any, no: Any) -> Any:
    """`yes` in the flagged lanes and `no` in the rest."""
    common = _common(yes, no)

    def lower(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        choices = zip(values[1:], (yes, no), strict=True)
        return builder.select(values[0], *(_convert(context, builder, *c, common) for c in choices))

    return common(flags, yes, no), lower


@intrinsic
def bits(_typing: Any, flags: Any) -> Any:
    """An integer whose bit i is lane i's flag: zero if none is set."""
    return types.int64(_FLAGS), lambda _context, builder, _signature, values: builder.zext(
        builder.bitcast(values[0], ir.IntType(WIDTH)), _I64
    )


@intrinsic
def count(_typing: Any, flags: Any) -> Any:
    """How many flags are set."""
    return types.int64(_FLAGS), lambda _context, builder, _signature, values: builder.zext(
        builder.ctpop(builder.bitcast(values[0], ir.IntType(WIDTH))), _I64
    )


def _address(context: Any, builder: Any, kind: Any, value: Any, index: Any, count: int, pointee: Any) -> Any:
    """The address of `count` elements from a flat index on. NUMBA_BOUNDSCHECK=1 checks them."""
    array = context.make_array(kind)(context, builder, value)
    if context.enable_boundscheck:
        for end in (index, builder.add(index, index.type(count - 1))):
            negative = builder.icmp_signed("<", end, end.type(0))
            cgutils.do_boundscheck(
                context, builder, builder.select(negative, array.nitems, end), array.nitems
            )
    return builder.bitcast(builder.gep(array.data, [index]), pointee.as_pointer())


@intrinsic
def load(_typing: Any, array: Any, start: Any) -> Any:
    """Sixteen neighbours of a C-contiguous float32 or int32 array, from a flat index on."""
    result = _LanesType(array.dtype)
    return result(array, types.intp), lambda context, builder, _signature, values: builder.load(
        _address(context, builder, array, values[0], values[1], WIDTH, result.vector), align=4
    )


@intrinsic
def store(_typing: Any, array: Any, start: Any, lanes: Any) -> Any:
    """The reverse of `load`."""
    target = _LanesType(array.dtype)

    def lower(context: Any, builder: Any, _signature: Any, values: Any) -> None:
        address = _address(context, builder, array, values[0], values[1], WIDTH, target.vector)
        builder.store(_convert(context, builder, values[2], lanes, target), address, align=4)

    return types.void(array, types.intp, lanes), lower


@intrinsic
def store_three_bytes(_typing: Any, array: Any, start: Any, lanes: Any) -> Any:
    """Write the three low bytes of each integer, 48 in all, into a uint8 array."""

    def lower(context: Any, builder: Any, _signature: Any, values: Any) -> None:
        every = builder.bitcast(values[2], ir.VectorType(ir.IntType(8), 4 * WIDTH))
        kept = builder.shuffle_vector(every, every, _indices(i for i in range(4 * WIDTH) if i % 4 < 3))
        builder.store(
            kept, _address(context, builder, array, values[0], values[1], 3 * WIDTH, kept.type), align=1
        )

    return types.void(array, types.intp, _INTS), lower


@intrinsic
def merge_block(_typing: Any, array: Any, start: Any, stride: Any, lanes: Any) -> Any:
    """OR the lanes into four rows of four, `stride` apart, of an array of integers of at most 32 bits."""

    def lower(context: Any, builder: Any, _signature: Any, values: Any) -> None:
        target, index, step, vector = values
        kind = ir.VectorType(ir.IntType(array.dtype.bitwidth), 4)
        for first in range(0, WIDTH, 4):
            row = builder.trunc(
                builder.shuffle_vector(vector, vector, _indices(range(first, first + 4))), kind
            )
            address = _address(context, builder, array, target, index, 4, kind)
            builder.store(builder.or_(builder.load(address, align=1), row), address, align=1)
            index = builder.add(index, step)

    return types.void(array, types.intp, types.intp, _INTS), lower


def _gather(context: Any, builder: Any, array: Any, values: Any, count: int, element: Any) -> Any:
    result = ir.VectorType(element, WIDTH)(ir.Undefined)
    for lane in range(WIDTH):
        index = builder.sext(builder.extract_element(values[1], _I32(lane)), _I64)
        value = builder.load(_address(context, builder, array, values[0], index, count, element), align=4)
        result = builder.insert_element(result, value, _I32(lane))
    return result


@intrinsic
def gather(_typing: Any, array: Any, indices: Any) -> Any:
    """The elements at sixteen flat indices."""
    return _LanesType(array.dtype)(array, _INTS), lambda context, builder, _signature, values: _gather(
        context, builder, array, values, 1, _ELEMENTS[array.dtype]
    )


@intrinsic
def gather_pairs(_typing: Any, array: Any, indices: Any) -> Any:
    """`gather` at `indices` and at `indices + 1` of an int32 array, for about the price of one."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        both = builder.bitcast(
            _gather(context, builder, array, values, 2, _I64), ir.VectorType(_I32, 2 * WIDTH)
        )
        halves = [builder.shuffle_vector(both, both, _indices(range(k, 2 * WIDTH, 2))) for k in (0, 1)]
        return context.make_tuple(builder, signature.return_type, halves)

    return types.UniTuple(_INTS, 2)(array, _INTS), lower


@intrinsic
def prefetch(_typing: Any, array: Any, index: Any) -> Any:
    """Start bringing one element into the cache, without waiting for it."""

    def lower(context: Any, builder: Any, _signature: Any, values: Any) -> None:
        address = _address(context, builder, array, values[0], values[1], 1, ir.IntType(8))
        for_reading, keep_close, as_data = _I32(0), _I32(3), _I32(1)
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), address, for_reading, keep_close, as_data)

    return types.void(array, types.intp), lower
