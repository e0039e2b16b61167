"""The compiled forms of `backend.primitives`, and how Numba sees our enums and record classes."""

import enum
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, overload, type_callable, typeof_impl

from workbench.engine.backend import primitives
from workbench.engine.model.records import Enum, Record, at_address, dtype_of
from workbench.engine.model.state import BaseState, Pile

_INT, _BYTES = ir.IntType(64), ir.IntType(8).as_pointer()
_GOLDEN, _MIX_1, _MIX_2 = map(np.uint64, (primitives.GOLDEN, primitives.MIX_1, primitives.MIX_2))
_STATE_BYTES = dtype_of(BaseState).itemsize
_CACHE_LINE = 64


def _split_mix(value: Any) -> Any:
    value = (value ^ (value >> np.uint64(30))) * _MIX_1
    value = (value ^ (value >> np.uint64(27))) * _MIX_2
    return value ^ (value >> np.uint64(31))


def _mix(key: int, index: int) -> Any:
    stream = _split_mix(np.uint64(key) + _GOLDEN)
    return np.int64(_split_mix(stream + np.uint64(index) * _GOLDEN) >> np.uint64(1))


def _wipe(_: Any, record: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        cgutils.memset(builder, args[0], _INT(record.size), 0)
        return context.get_dummy_value()

    return types.none(record), generate


def _copy_bytes(_: Any, target: Any, source: Any, start: Any, count: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        ends = (_offset(builder, (record, args[2]), _BYTES) for record in args[:2])
        cgutils.raw_memcpy(builder, *ends, args[3], 1)
        return context.get_dummy_value()

    return types.none(target, source, types.int64, types.int64), generate


def _offset(builder: Any, args: Any, pointer_type: Any) -> Any:
    return builder.bitcast(builder.gep(builder.bitcast(args[0], _BYTES), [args[1]]), pointer_type)


def _pile_at(_: Any, state: Any, offset: Any) -> Any:
    pile = numba.from_dtype(dtype_of(Pile))

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _offset(builder, args, context.get_value_type(pile))

    return pile(state, types.int64), generate


def _number_at(_: Any, state: Any, offset: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_offset(builder, args, _INT.as_pointer()))

    return types.int64(state, types.int64), generate


def _set_number_at(_: Any, state: Any, offset: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], _offset(builder, args, _INT.as_pointer()))
        return context.get_dummy_value()

    return types.none(state, types.int64, types.int64), generate


def _at_address(_: Any, layout: Any, address: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.inttoptr(args[1], context.get_value_type(layout.dtype))

    return layout.dtype(layout, types.int64), generate


def _new_records(layout: Any, count: int) -> Any:
    return np.empty(count, layout)


def _local_record(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    record = signature.return_type
    with builder.goto_entry_block():
        space = builder.alloca(ir.ArrayType(ir.IntType(8), record.size))
        space.align = _CACHE_LINE
    return builder.bitcast(space, context.get_value_type(record))


def _new_states(state: BaseState, count: int) -> Any:
    stride = state.bytes // _STATE_BYTES + 1  # a game's record is longer than `BaseState`
    return np.empty(count * stride, BaseState)[::stride]


def _call(_: Any, address: Any, state: Any, record: Any, number: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        hook = builder.inttoptr(args[0], ir.FunctionType(_INT, [_BYTES, _BYTES, _INT]).as_pointer())
        pointers = [builder.bitcast(pointer, _BYTES) for pointer in args[1:3]]
        return builder.call(hook, [*pointers, args[3]])

    return types.int64(types.int64, state, record, types.int64), generate


def _compile_as(python: Any, compiled: Any, allocates: bool = False) -> None:
    overload(python, strict=False, jit_options={"_nrt": allocates})(lambda *args: compiled)


def _compile_inline(python: Any, generator: Any) -> None:
    instruction = intrinsic(generator)
    _compile_as(python, lambda *args: instruction(*args))


def _type_of_enum_class(kind: enum.EnumType, context: Any) -> Any:
    """Numba's own enums lack most of arithmetic, so ours are typed as modules of constants."""
    return types.Module(kind)


def _type_of_record_class(layout: type, context: Any) -> Any:
    return types.DType(numba.from_dtype(dtype_of(layout)))


typeof_impl.register(type(Record))(_type_of_record_class)
typeof_impl.register(type(Enum))(_type_of_enum_class)
typeof_impl.register(Enum)(lambda member, context: types.int64)
_compile_as(_split_mix, _split_mix)
_compile_as(primitives.mix, _mix)
_compile_as(primitives.new_records, _new_records, allocates=True)
_compile_as(primitives.new_states, _new_states, allocates=True)
_compile_inline(at_address, _at_address)
_compile_inline(primitives.wipe, _wipe)
_compile_inline(primitives.copy_bytes, _copy_bytes)
_compile_inline(primitives.pile_at, _pile_at)
_compile_inline(primitives.number_at, _number_at)
_compile_inline(primitives.set_number_at, _set_number_at)
_compile_inline(primitives.call, _call)
# Not through a function of its own, whose stack would be gone before the record is used.
type_callable(primitives.local_record)(lambda _: lambda layout: layout.dtype)
lower_builtin(primitives.local_record, types.DType)(_local_record)
