"""Calls from one rule to another in compiled code. Importing this module imports Numba.

Numba's `register_jitable` optimises and assembles each function together with all that it calls,
so a deep tree of small rules is compiled many times over. Here each rule becomes LLVM code once,
and only the hook or kernel at the top is optimised and assembled.
"""

import inspect
from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import Any

from numba import types
from numba.core import codegen, compiler, registry
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

_SHORT = 400  # bytes of bytecode up to which a rule is always inlined


class _Unassembled(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Code that is only ever linked into other code."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def _declare(function: Callable[..., Any], resolve: Callable[..., Any], generate: Any) -> None:
    template = type(
        f"Call_{function.__name__}", (AbstractTemplate,), {"key": function, "generic": resolve}
    )
    infer_global(function, types.Function(template))
    lower_builtin(function, types.VarArg(types.Any))(generate)


def declare_rule(function: Callable[..., Any], allocates: bool) -> None:
    """Let compiled code call `function`. Whole numbers of any width are passed as `int`."""
    parameters = inspect.signature(function)

    @cache
    def compiled(arguments: tuple[Any, ...]) -> Any:
        return _compile(function, arguments, allocates)

    def resolve(_: Any, args: Any, keywords: Any) -> Any:
        bound = parameters.bind(*args, **keywords)
        bound.apply_defaults()
        arguments = tuple(_widened(argument) for argument in bound.args)
        return compiled(arguments).signature.replace(pysig=parameters)

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        result = compiled(signature.args)
        context.add_linking_libs([result.library])
        return context.call_internal(builder, result.fndesc, signature, args)

    _declare(function, resolve, generate)


def declare_nothing(function: Callable[..., Any]) -> None:
    """Let compiled code call `function`, to no effect."""
    _declare(
        function,
        lambda _, args, __: types.none(*args),
        lambda context, *_: context.get_dummy_value(),
    )


def _widened(argument: Any) -> Any:
    if not isinstance(argument, types.Type):
        argument = registry.cpu_target.typing_context.resolve_value_type(argument)
    argument = types.unliteral(argument)
    return types.int64 if isinstance(argument, types.Integer) and argument.signed else argument


def _compile(function: Callable[..., Any], arguments: tuple[Any, ...], allocates: bool) -> Any:
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.boundscheck, flags.error_model, flags.nrt = True, "numpy", allocates
    flags.forceinline = len(function.__code__.co_code) <= _SHORT
    typing, target = registry.cpu_target.typing_context, registry.cpu_target.target_context
    library = _Unassembled(target.codegen(), function.__name__)
    adopted = _adopted(function)
    return compiler.compile_extra(typing, target, adopted, arguments, None, flags, {}, library)


def _adopted(function: Callable[..., Any]) -> FunctionType:
    """Loading cached code imports each rule's module, and a designer's may be gone by then."""
    copy = FunctionType(
        function.__code__, function.__globals__, None, function.__defaults__, function.__closure__
    )
    copy.__module__, copy.__qualname__ = __name__, f"{function.__module__}.{function.__qualname__}"
    return copy
