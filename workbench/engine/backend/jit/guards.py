"""Checks that are compiled into a designer's functions, where Numba and Python would differ.

Each raises an error, so the game is played again as plain Python and never gives a wrong result.
"""

import dis
import math
import operator
from collections.abc import Callable, Iterator
from typing import Any

from numba import types
from numba.core import ir
from numba.core.analysis import compute_cfg_from_blocks
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.ir_utils import build_definitions
from numba.core.untyped_passes import InlineInlinables
from numba.extending import overload

from workbench.engine.plugins.references import codes_in

MAX_ITERATIONS = 10**7  # of the loops in one call; compiled code cannot be interrupted
_TOO_LARGE = 2.0**63
_WHOLE = types.Integer | types.Boolean | types.IntEnumMember


def _product(left: Any, right: Any) -> None:
    if abs(1.0 * int(left) * int(right)) >= _TOO_LARGE:
        raise OverflowError


def _power(left: Any, right: Any) -> None:
    if right < 0 or abs(math.pow(1.0 * int(left), 1.0 * int(right))) >= _TOO_LARGE:
        raise OverflowError


def _float_power(left: Any, right: Any) -> None:
    if not math.isfinite(math.pow(1.0 * left, 1.0 * right)):
        raise OverflowError


def _shift_left(left: Any, right: Any) -> None:
    if not 0 <= right < 63 or abs(int(left)) >> (63 - right):
        raise OverflowError


def _shift_right(left: Any, right: Any) -> None:
    if not 0 <= right < 64:
        raise OverflowError


def _nothing(left: Any, right: Any) -> None:
    pass


def _assigned(flag: bool) -> None:
    if not flag:
        raise UnboundLocalError


def _next_iteration(iterations: int) -> int:
    if iterations >= MAX_ITERATIONS:
        raise OverflowError
    return iterations + 1


def _compile_as(check: Callable[..., Any], choose: Callable[..., Any]) -> None:
    overload(check, strict=False, jit_options={"_nrt": False, "forceinline": True})(choose)


def _for_numbers(check: Callable[..., None], for_floats: Callable[..., None] = _nothing) -> Any:
    def choose(left: Any, right: Any) -> Callable[..., None]:
        if isinstance(left, _WHOLE) and isinstance(right, _WHOLE):
            return check
        numbers = all(isinstance(each, _WHOLE | types.Float) for each in (left, right))
        return for_floats if numbers else _nothing

    _compile_as(check, choose)
    return check


_compile_as(_assigned, lambda flag: _assigned)
_compile_as(_next_iteration, lambda iterations: _next_iteration)
_OPERATOR_CHECKS = {
    operator.mul: _for_numbers(_product),
    operator.pow: _for_numbers(_power, _float_power),
    operator.lshift: _for_numbers(_shift_left),
    operator.rshift: _for_numbers(_shift_right),
}


class _StatementWriter:
    """Makes the statements that go into one function's code."""

    def __init__(self, function: Any) -> None:
        entry = function.blocks[min(function.blocks)]
        self._scope, self._place = entry.scope, entry.loc

    def variable(self, name: str) -> Any:
        return self._scope.redefine(f"${name}", self._place)

    def constant(self, target: Any, value: object) -> Any:
        return ir.Assign(ir.Const(value, self._place), target, self._place)

    def call(self, check: Any, *args: Any, result: Any = None) -> Iterator[Any]:
        callee, place = self.variable("check"), self._place
        yield ir.Assign(ir.Global(check.__name__, check, place), callee, place)
        call = ir.Expr.call(callee, list(args), (), place)
        yield ir.Assign(call, result or self.variable("checked"), place)


def _reads(statement: Any) -> set[str]:
    if not isinstance(statement, ir.Assign):
        return {variable.name for variable in statement.list_vars()}
    value = statement.value
    if isinstance(value, ir.Var):
        return {value.name}
    return (
        {variable.name for variable in value.list_vars()} if isinstance(value, ir.Expr) else set()
    )


def _maybe_unassigned(function: Any, graph: Any) -> list[str]:
    """The variables with a use that no assignment is sure to come before."""
    assigned = {
        label: {statement.target.name for statement in block.find_insts(ir.Assign)}
        for label, block in function.blocks.items()
    }
    doubtful = set[str]()
    for label, dominators in graph.dominators().items():
        sure = set[str]().union(*(assigned[each] for each in dominators if each != label))
        for statement in function.blocks[label].body:
            doubtful |= _reads(statement) - sure
            if isinstance(statement, ir.Assign):
                sure.add(statement.target.name)
    # From Python 3.12 a comprehension saves its variable first, whether or not it is assigned.
    steps = (
        step for code in codes_in(function.func_id.code) for step in dis.get_instructions(code)
    )
    saved = {step.argval for step in steps if step.opname == "LOAD_FAST_AND_CLEAR"}
    return sorted(n for n in doubtful if not n.startswith("$") and n.split(".")[0] not in saved)


def _guarded(statement: Any, flags: dict[str, Any], writer: _StatementWriter) -> Iterator[Any]:
    for name in sorted(_reads(statement) & flags.keys()):
        yield from writer.call(_assigned, flags[name])
    value = getattr(statement, "value", None)
    if isinstance(value, ir.Expr) and value.op in ("binop", "inplace_binop"):
        operation = value.fn if value.op == "binop" else value.immutable_fn
        if check := _OPERATOR_CHECKS.get(operation):
            yield from writer.call(check, value.lhs, value.rhs)
    yield statement
    if isinstance(statement, ir.Assign) and statement.target.name in flags:
        yield writer.constant(flags[statement.target.name], True)


@register_pass(mutates_CFG=False, analysis_only=False)
class _AddGuards(FunctionPass):  # type: ignore[misc]
    _name = "workbench_guards"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        function = state.func_ir
        graph, writer = compute_cfg_from_blocks(function.blocks), _StatementWriter(function)
        flags = {name: writer.variable("assigned") for name in _maybe_unassigned(function, graph)}
        iterations = writer.variable("iterations")
        for label, block in function.blocks.items():
            block.body = [new for old in block.body for new in _guarded(old, flags, writer)]
            if label in graph.loops():
                block.body[:0] = writer.call(_next_iteration, iterations, result=iterations)
        opening = [
            writer.constant(iterations, 0),
            *(writer.constant(f, False) for f in flags.values()),
        ]
        function.blocks[min(function.blocks)].body[:0] = opening
        function._definitions = build_definitions(function.blocks)
        return True


class GuardedCompiler(CompilerBase):  # type: ignore[misc]
    """Numba's usual pipeline, with the checks added."""

    def define_pipelines(self) -> list[Any]:
        passes = DefaultPassBuilder.define_nopython_pipeline(self.state)
        passes.add_pass_after(_AddGuards, InlineInlinables)
        passes.finalize()
        return [passes]
