"""A short stamp for one version of a game's rules and deck, for rule books and playtest files.

Unlike a fingerprint, which guards compiled code, it is the same on every machine and in every
release of Python. So a designer's functions count by their source and not by their bytecode.
"""

import ast
import enum
import hashlib
import json
import linecache
import re
from collections.abc import Iterable, Iterator
from types import FunctionType
from typing import Any

from workbench.engine.model.cards import Card
from workbench.engine.model.game import Game
from workbench.engine.model.setup import Setup
from workbench.engine.plugins.custom import in_use
from workbench.engine.plugins.fingerprint import fingerprint, is_known
from workbench.engine.plugins.references import is_library, package_of, references

STAMP = re.compile("[0-9A-F]{4}-[0-9A-F]{4}")
# The fields of zones, counters and verbs that change play. The others only word or show it.
_DECLARED_RULES = {
    *("holds", "per_player", "seen_by", "stack", "single", "group", "shuffled"),
    *("options", "phase", "sources", "targets", "amounts", "secret"),
}


def version_stamp(setup: Setup) -> str:
    """Such as `3F9A-C2D1`. It changes with a switch, a card and a designer's rule in Python.

    The players, the order of the cards, and their art, flavour and source do not count.
    """
    chosen = setup.chosen
    switches = {
        switch.name: setup.switches[switch.name]
        for switch in setup.game.switches
        if switch.name in chosen or switch.rule not in setup.unused_rules
    }
    cards = sorted(_card_text(card) for card in setup.cards if card.count)
    designers = [*_designers_code(setup), *_designers_declarations(setup.game)]
    text = json.dumps([setup.game.name, switches, cards, designers], sort_keys=True)
    digits = hashlib.sha256(text.encode()).hexdigest().upper()
    return f"{digits[:4]}-{digits[4:8]}"


def _card_text(card: Card) -> str:
    cells = card.name, card.kind, card.cost, card.text, *card.abilities, card.logic
    words = [" ".join(cell.split()) for cell in cells]
    return json.dumps([words, card.count, dict(card.values)], sort_keys=True)


def _designers_code(setup: Setup) -> list[str]:
    program, game = setup.game.program, type(setup.game)
    functions: list[Any] = [program.deal, program.refusals, program.apply, program.legal]
    functions += (game.team_of, game.configure)
    functions += (f for custom in in_use(setup.empty_state()).values() for f in custom.functions)
    seen = set[FunctionType]()
    return [part for function in filter(None, functions) for part in _parts(function, seen)]


def _designers_declarations(game: Game[Any]) -> list[str]:
    """A declaration can be a rule, such as who sees a zone, or the most that may be bid."""
    if package_of(type(game)) == "workbench":
        return []
    declared = (*game.zones, *game.counters, *game.card_counters, *getattr(game, "verbs", ()))
    return [
        repr({name: value for name, value in vars(each).items() if name in _DECLARED_RULES})
        for each in declared
    ]


def _parts(value: object, seen: set[FunctionType]) -> Iterator[str]:
    """The source of a designer's function, and all that it reads."""
    if package_of(value) == "workbench" or (callable(value) and is_library(value)):
        return
    if isinstance(value, enum.EnumType):
        members: Iterable[enum.Enum] = value
        yield repr([(member.name, member.value) for member in members])
    elif not isinstance(value, FunctionType):
        digest = fingerprint(value)
        yield digest if is_known(digest) else type(value).__name__
    elif value not in seen:
        seen.add(value)
        yield _source(value) or fingerprint(value.__code__)
        read = references(value)
        for each in (*(value.__defaults__ or ()), *(read[name] for name in sorted(read))):
            yield from _parts(each, seen)


def _source(function: FunctionType) -> str:
    """Its arguments and statements, without comments, layout or docstring. Empty if unknown."""
    code = function.__code__
    try:
        tree = ast.parse("".join(linecache.getlines(code.co_filename)))
    except SyntaxError:
        return ""
    found: list[ast.AST] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
            if min([node.lineno, *(d.lineno for d in node.decorator_list)]) == code.co_firstlineno:
                found += (node.args, *node.body[ast.get_docstring(node) is not None :])
        elif isinstance(node, ast.Lambda) and code.co_name == "<lambda>":
            found += [node] if node.lineno == code.co_firstlineno else []
    return "\n".join(map(ast.unparse, found))
