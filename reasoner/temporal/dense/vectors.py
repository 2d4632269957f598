"""The few operations that are written as LLVM vectors.

The vectors are generic, so LLVM lowers them to whatever the processor has: AVX-512, AVX2 or NEON.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from reasoner.temporal.dense.tables import BASICS

LANES = 32
"""How many relations are composed at once. A row's length must be a multiple of it."""


_RELATION = ir.IntType(16)


def _operation(typer: Callable[..., Any]) -> Callable[..., Any]:
    return cast(Callable[..., Any], intrinsic(typer))


@_operation
def united(_: Any, table: Any, row: Any, bits: Any) -> Any:
    """Unite the entries of a table's row that some bits select, without a branch."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = _address(context, builder, table, values[0], values[1], cgutils.intp_t(0))
        images = _load(builder, address, BASICS)
        selectors = _splat(builder, values[2], BASICS)
        selected = _where(builder, selectors, [1 << bit for bit in range(BASICS)], images)
        reduction = cgutils.get_or_insert_function(
            builder.module,
            ir.FunctionType(_RELATION, [images.type]),
            f"llvm.vector.reduce.or.v{BASICS}i16",
        )
        return builder.call(reduction, [selected])

    return types.uint16(table, types.intp, types.uint16), build


@_operation
def spread(_: Any, table: Any, row: Any) -> Any:
    """Read a table's row into registers."""
    result = types.UniTuple(types.uint16, BASICS)

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        places = (cgutils.intp_t(bit) for bit in range(BASICS))
        addresses = (_address(context, builder, table, *values, place) for place in places)
        return context.make_tuple(builder, result, [*map(builder.load, addresses)])

    return result(table, types.intp), build


@_operation
def narrowed_lanes(_: Any, matrix: Any, target: Any, images: Any, source: Any, column: Any) -> Any:
    """Mark each k of the `LANES` from `column` where M[target, k] ⊄ r ∘ M[source, k].

    `images` is r composed with each basic relation.
    """

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        known, operands = (
            _load(builder, _address(context, builder, matrix, values[0], row, values[4]), LANES)
            for row in (values[1], values[3])
        )
        parts = (
            _where(builder, operands, [1 << bit] * LANES, _splat(builder, image, LANES))
            for bit, image in enumerate(cgutils.unpack_tuple(builder, values[2]))
        )
        lost = builder.and_(known, builder.not_(reduce(builder.or_, parts)))
        marks = builder.icmp_unsigned("!=", lost, lost.type(None))
        return builder.zext(builder.bitcast(marks, ir.IntType(LANES)), ir.IntType(64))

    return types.int64(matrix, types.intp, images, types.intp, types.intp), build


@_operation
def lowest_bit(_: Any, bits: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], cgutils.true_bit)

    return types.int64(types.int64), build


def _address(context: Any, builder: Any, kind: Any, array: Any, *place: Any) -> Any:
    fields = context.make_array(kind)(context, builder, array)
    return cgutils.get_item_pointer(context, builder, kind, fields, place)


def _load(builder: Any, address: Any, count: int) -> Any:
    pointer = builder.bitcast(address, ir.VectorType(_RELATION, count).as_pointer())
    return builder.load(pointer, align=2)


def _splat(builder: Any, value: Any, count: int) -> Any:
    index = ir.IntType(32)
    single = builder.insert_element(ir.VectorType(_RELATION, count)(None), value, index(0))
    return builder.shuffle_vector(single, single, ir.VectorType(index, count)(None))


def _where(builder: Any, selectors: Any, masks: list[int], values: Any) -> Any:
    """Keep the lanes of `values` in which the selector has its mask's bit, and clear the rest."""
    nothing = values.type(None)
    has_bit = builder.icmp_unsigned("!=", builder.and_(selectors, values.type(masks)), nothing)
    return builder.and_(values, builder.sext(has_bit, values.type))
