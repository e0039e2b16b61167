"""The compiled forms of `backend.vectors`. A `Vector` is an LLVM vector, kept in registers."""

import operator
from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from workbench.engine.backend import vectors
from workbench.engine.backend.vectors import WIDTH, StoredVector
from workbench.engine.model.records import dtype_of

_LANES, _INDEX = ir.VectorType(ir.FloatType(), WIDTH), ir.IntType(32)
_LANE_BYTES = 4  # a record promises no wider alignment


class _VectorType(types.Type):  # type: ignore[misc]
    """Numba's type for a `Vector`."""


_VECTOR, _STORED = _VectorType("Vector"), numba.from_dtype(dtype_of(StoredVector))
register_model(_VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _LANES))


def _declare(function: Any, signature: Any, generate: Callable[..., Any]) -> None:
    """Compile `function` as `generate(builder, *values)`, where its arguments fit `signature`."""

    def fits(given: Any, wanted: Any) -> bool:
        return given == wanted or (wanted == types.float32 and isinstance(given, types.Number))

    def resolve(_: Any, args: Any, keywords: Any) -> Any:
        is_match = len(args) == len(signature.args) and all(map(fits, args, signature.args))
        return signature if is_match else None

    def lower(context: Any, builder: Any, _: Any, values: Any) -> Any:
        result = generate(builder, *values)
        return context.get_dummy_value() if signature.return_type == types.none else result

    template = type("VectorCall", (AbstractTemplate,), {"key": function, "generic": resolve})
    infer_global(function, types.Function(template))
    lower_builtin(function, *signature.args)(lower)


def _declare_binary(function: Any, generate: Callable[..., Any]) -> None:
    def with_number(builder: Any, left: Any, number: Any) -> Any:
        return generate(builder, left, _filled(builder, number))

    _declare(function, _VECTOR(_VECTOR, _VECTOR), generate)
    _declare(function, _VECTOR(_VECTOR, types.float32), with_number)


def _picked(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INDEX, len(lanes))(lanes))


def _filled(builder: Any, number: Any) -> Any:
    return _picked(builder, builder.insert_element(_LANES(None), number, _INDEX(0)), [0] * WIDTH)


def _load(builder: Any, stored: Any) -> Any:
    return builder.load(builder.bitcast(stored, _LANES.as_pointer()), align=_LANE_BYTES)


def _store(builder: Any, stored: Any, vector: Any) -> None:
    builder.store(vector, builder.bitcast(stored, _LANES.as_pointer()), align=_LANE_BYTES)


def _maximum(builder: Any, left: Any, right: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", left, right), left, right)


def _at_least(builder: Any, left: Any, right: Any) -> Any:
    holds = builder.fcmp_ordered(">=", left, right)
    return builder.select(holds, _LANES([1.0] * WIDTH), _LANES(None))


def _square_root(builder: Any, vector: Any) -> Any:
    kind, name = ir.FunctionType(_LANES, [_LANES]), f"llvm.sqrt.v{WIDTH}f32"
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [vector])


def _total(builder: Any, vector: Any) -> Any:
    while half := vector.type.count // 2:
        halves = (_picked(builder, vector, [*range(start, start + half)]) for start in (0, half))
        vector = builder.fadd(*halves)
    return builder.fpext(builder.extract_element(vector, _INDEX(0)), ir.DoubleType())


_declare(vectors.filled, _VECTOR(types.float32), _filled)
_declare(vectors.load, _VECTOR(_STORED), _load)
_declare(vectors.store, types.none(_STORED, _VECTOR), _store)
_declare(vectors.square_root, _VECTOR(_VECTOR), _square_root)
_declare(vectors.total, types.float64(_VECTOR), _total)
_declare_binary(vectors.maximum, _maximum)
_declare_binary(vectors.at_least, _at_least)
_declare_binary(operator.add, ir.IRBuilder.fadd)
_declare_binary(operator.iadd, ir.IRBuilder.fadd)
_declare_binary(operator.sub, ir.IRBuilder.fsub)
_declare_binary(operator.mul, ir.IRBuilder.fmul)
_declare_binary(operator.truediv, ir.IRBuilder.fdiv)
