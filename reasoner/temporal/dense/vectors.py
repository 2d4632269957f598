"""The compiler's settings, and the few operations that are written as LLVM vectors.

The vectors are generic, so LLVM lowers them to whatever the processor has: AVX-512, AVX2 or NEON.
"""

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic

from reasoner.temporal.dense.tables import BASICS

LANES = 32
"""How many relations are composed at once. A row's length must be a multiple of it."""

_P = ParamSpec("_P")
_R = TypeVar("_R")
_VECTOR = ir.VectorType(ir.IntType(16), LANES)


def compiled(function: Callable[_P, _R]) -> Callable[_P, _R]:
    """Compile a function that allocates nothing, and so need not count references to arrays."""
    options: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": False}
    try:
        return cast(Callable[_P, _R], njit(cache=True, **options)(function))
    except RuntimeError:  # no folder for the cache can be written
        return cast(Callable[_P, _R], njit(**options)(function))


def _operation(typer: Callable[..., Any]) -> Callable[..., Any]:
    return cast(Callable[..., Any], intrinsic(typer))


@_operation
def spread(_: Any, table: Any, row: Any) -> Any:
    """Read a row of the composition table into registers."""
    result = types.UniTuple(types.uint16, BASICS)

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        first = _address(context, builder, table, values[0], values[1], _index(0))
        images = [builder.load(builder.gep(first, [_index(bit)])) for bit in range(BASICS)]
        return context.make_tuple(builder, result, images)

    return result(table, types.intp), build


@_operation
def narrowed_lanes(_: Any, matrix: Any, target: Any, images: Any, source: Any, column: Any) -> Any:
    """Mark each k of the `LANES` from `column` where M[target, k] ⊄ r ∘ M[source, k].

    `images` is r composed with each basic relation.
    """

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def load(row: Any) -> Any:
            address = _address(context, builder, matrix, values[0], row, values[4])
            return builder.load(builder.bitcast(address, _VECTOR.as_pointer()), align=2)

        operands, nothing = load(values[3]), _VECTOR([0] * LANES)
        composed = nothing
        for bit, image in enumerate(cgutils.unpack_tuple(builder, values[2])):
            masked = builder.and_(operands, _VECTOR([1 << bit] * LANES))
            has_bit = builder.icmp_unsigned("!=", masked, nothing)
            composed = builder.select(
                has_bit, builder.or_(composed, _splat(builder, image)), composed
            )
        lost = builder.and_(load(values[1]), builder.not_(composed))
        marks = builder.bitcast(builder.icmp_unsigned("!=", lost, nothing), ir.IntType(LANES))
        return builder.zext(marks, ir.IntType(64))

    return types.int64(matrix, types.intp, images, types.intp, types.intp), build


@_operation
def lowest_bit(_: Any, bits: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], cgutils.true_bit)

    return types.int64(types.int64), build


def _index(number: int) -> Any:
    return cgutils.intp_t(number)


def _address(context: Any, builder: Any, kind: Any, array: Any, *place: Any) -> Any:
    fields = context.make_array(kind)(context, builder, array)
    return cgutils.get_item_pointer(context, builder, kind, fields, place)


def _splat(builder: Any, value: Any) -> Any:
    single = builder.insert_element(_VECTOR(ir.Undefined), value, ir.IntType(32)(0))
    return builder.shuffle_vector(single, single, ir.VectorType(ir.IntType(32), LANES)([0] * LANES))
