"""The quick way to compile calls from one rule to another. It uses Numba's private names.

Numba's public way optimises and assembles each function together with all that it calls, so a deep
tree of small rules is compiled many times over. Here each rule becomes LLVM code once, and only the
hook or kernel at the top is optimised and assembled. If a name is missing, importing this fails.
"""

import inspect
from collections.abc import Callable, Mapping
from functools import cache, partial
from types import FunctionType
from typing import Any

from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, Flags, compile_extra
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

_SHORT = 400  # bytes of bytecode up to which a rule is always inlined
_NEEDED = ("_optimize_final_module", "_finalize_final_module", "_get_module_for_linking")

if not all(hasattr(JITCodeLibrary, name) for name in _NEEDED):
    raise ImportError("This release of Numba builds its libraries in another way.")

_rules: list[Any] = []  # all that have been compiled, each after those that it calls


class _ArgumentTypes(tuple[Any, ...]):
    """Numba writes these out in every pass, which is slow for a record as large as a state."""

    def __repr__(self) -> str:
        return f"({len(self)} arguments)"


class _Unassembled(JITCodeLibrary):  # type: ignore[misc]
    """Code that is only ever linked into other code."""

    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            if not function.is_declaration:
                # This keeps LLVM from vectorising, which makes loops over a few cards slower.
                function.attributes.add("noimplicitfloat")
        super().add_ir_module(module)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def _callees(library: Any) -> set[Any]:
    """The libraries of the rules that `library` calls, directly or not."""
    callees: set[Any] = vars(library).setdefault("called_rules", set())
    return callees


def _note_call(caller: Any, callee: Any) -> None:
    _callees(caller).update(_callees(callee), [callee])
    if not isinstance(caller, _Unassembled):
        caller._optimize_final_module = partial(_link_and_optimize, caller)


def _link_and_optimize(library: Any) -> None:
    """Link each rule once, and as private, so that LLVM inlines each that has one caller."""
    # Callers come first, because the linker drops what nothing needs yet.
    rules = [each for each in reversed(_rules) if each.library in _callees(library)]
    for each in rules:
        library._final_module.link_in(each.library._get_module_for_linking(), preserve=True)
    symbols = {each.fndesc.llvm_func_name for each in rules}
    for function in library._final_module.functions:
        if function.name in symbols and not function.is_declaration:
            function.linkage = "internal"
    type(library)._optimize_final_module(library)


def declare(function: Callable[..., Any], body: FunctionType, options: Mapping[str, Any]) -> None:
    """Compile calls of `function` as `body`. Whole numbers of any width are passed as `int`."""
    parameters = inspect.signature(body)

    @cache
    def compiled(arguments: tuple[Any, ...]) -> Any:
        return _compile(body, arguments, options)

    def resolve(_: Any, args: Any, keywords: Any) -> Any:
        bound = parameters.bind(*args, **keywords)
        bound.apply_defaults()
        arguments = tuple(_widened(argument) for argument in bound.args)
        return compiled(arguments).signature.replace(pysig=parameters)

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        result = compiled(signature.args)
        _note_call(context.active_code_library, result.library)
        return context.call_internal(builder, result.fndesc, signature, args)

    members = {"key": function, "generic": resolve}
    template = type(f"Call_{function.__name__}", (AbstractTemplate,), members)
    infer_global(function, types.Function(template))
    lower_builtin(function, types.VarArg(types.Any))(generate)


def _widened(argument: Any) -> Any:
    if not isinstance(argument, types.Type):
        argument = cpu_target.typing_context.resolve_value_type(argument)
    argument = types.unliteral(argument)
    return types.int64 if isinstance(argument, types.Integer) and argument.signed else argument


def _compile(body: FunctionType, arguments: tuple[Any, ...], options: Mapping[str, Any]) -> Any:
    flags = Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.boundscheck, flags.nrt = options["boundscheck"], options["_nrt"]
    flags.error_model = options["error_model"]
    flags.forceinline = len(body.__code__.co_code) <= _SHORT
    typing, target = cpu_target.typing_context, cpu_target.target_context
    library = _Unassembled(target.codegen(), body.__name__)
    pipeline = options.get("pipeline_class", Compiler)
    given = _ArgumentTypes(arguments)
    _rules.append(compile_extra(typing, target, body, given, None, flags, {}, library, pipeline))
    return _rules[-1]
