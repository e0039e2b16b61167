"""Rewriting generator expressions as lists, since Numba cannot compile `sum(x for x in ...)`."""

import ast
import linecache
from types import CodeType, FunctionType

from workbench.engine.plugins.references import codes_in

_READ_TO_THE_END = ("sum", "min", "max", "sorted", "list")  # so a list means just the same


class _GeneratorsToLists(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.Call(ast.Name(name), [ast.GeneratorExp() as lazy]) if name in _READ_TO_THE_END:
                node.args[0] = ast.copy_location(ast.ListComp(lazy.elt, lazy.generators), lazy)
        return node


def _recompiled(code: CodeType, statements: list[ast.stmt]) -> CodeType | None:
    """The code that `statements` make in the place of `code`, unless that is in doubt."""
    module = compile(ast.Module(statements, []), code.co_filename, "exec", dont_inherit=True)
    place = code.co_qualname, code.co_firstlineno
    found = [each for each in codes_in(module) if (each.co_qualname, each.co_firstlineno) == place]
    return found[0] if len(found) == 1 else None


def with_lists(function: FunctionType) -> CodeType:
    """The code of `function` with lists for generators, if its source is still what it was."""
    code = function.__code__
    if not any(each.co_name == "<genexpr>" for each in codes_in(code)):
        return code
    try:
        whole = ast.parse("".join(linecache.getlines(code.co_filename))).body
        # A file is compiled as a whole, and a notebook cell a statement at a time.
        own = [each for each in whole if (each.end_lineno or 0) >= code.co_firstlineno][:1]
        for statements in (own, whole):
            if _recompiled(code, statements) == code:
                return (
                    _recompiled(code, [_GeneratorsToLists().visit(each) for each in statements])
                    or code
                )
    except SyntaxError:
        pass
    return code
