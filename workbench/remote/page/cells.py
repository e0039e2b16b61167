"""Writing functions from a notebook's cells as a module, with what they read and nothing else."""

import ast
import linecache
import sys
from collections.abc import Iterable
from types import FunctionType, ModuleType

from workbench.engine.plugins.references import package_of, references
from workbench.errors import WorkbenchError

USE_A_FILE = (
    "Put the code in a file of its own, as %%writefile does with a cell, and name it in plugins=."
)


def is_from_a_cell(value: object) -> bool:
    """A script that makes the page counts as a cell, as the page must not run all of it."""
    return package_of(value) == "__main__"


def module_source(functions: Iterable[FunctionType]) -> str:
    """Running it defines `functions` again, with their decorators."""
    statements: dict[object, str] = {}
    for function in functions:
        _add_function(function, statements)
    return "".join(f"{text}\n" for text in statements.values())


def _add_function(function: FunctionType, statements: dict[object, str]) -> None:
    """Add what it reads, and then its own statement. The keys are names and lines of cells."""
    code, statement = function.__code__, _statement_of(function)
    if (place := (code.co_filename, statement.lineno)) in statements:
        return
    statements[place] = ""  # it may call itself
    whole = compile(ast.Module([statement], []), code.co_filename, "exec")
    for name, *_ in references(FunctionType(whole, function.__globals__)):
        if name in function.__globals__ and name not in statements:
            value = function.__globals__[name]
            if isinstance(value, FunctionType) and is_from_a_cell(value) and value.__name__ == name:
                _add_function(value, statements)
            else:
                statements[name] = _assignment(name, value, function)
    del statements[place]
    statements[place] = ast.unparse(statement)


def _statement_of(function: FunctionType) -> ast.FunctionDef:
    """The definition that holds it, as a decorator's arguments hold a lambda."""
    code = function.__code__
    for node in ast.parse("".join(linecache.getlines(code.co_filename))).body:
        if isinstance(node, ast.FunctionDef):
            first = node.decorator_list[0].lineno if node.decorator_list else node.lineno
            if first <= code.co_firstlineno <= (node.end_lineno or 0):
                return node
    raise WorkbenchError(
        f"{function.__name__} cannot be copied into a page, as it is not defined with def at the"
        f" top level of a cell. {USE_A_FILE}"
    )


def _assignment(name: str, value: object, reader: FunctionType) -> str:
    if isinstance(value, ModuleType):
        return f"import {value.__name__} as {name}"
    home, own_name = getattr(value, "__module__", ""), getattr(value, "__name__", "")
    if not is_from_a_cell(value) and getattr(sys.modules.get(home), own_name, ...) is value:
        return f"from {home} import {own_name} as {name}"
    if _is_plain_data(value):
        return f"{name} = {value!r}"
    raise WorkbenchError(
        f"{reader.__name__} cannot be copied into a page, as it reads {name}, which is not plain"
        f" numbers or text. {USE_A_FILE}"
    )


def _is_plain_data(value: object) -> bool:
    try:
        copy = ast.literal_eval(repr(value))
    except (ValueError, SyntaxError):
        return False
    return type(copy) is type(value) and copy == value
