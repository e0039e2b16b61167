"""The package's shape: layers, no import cycles, small folders, and games on the kit alone."""

import ast
import graphlib
import re
from collections import Counter
from pathlib import Path

import pytest

import workbench
from workbench.games import GAMES

PACKAGE = Path(workbench.__file__).parent
LAYERS = [  # lowest first
    "errors", "text", "names", "markup", "tasks", "engine", "formats", "bundled", "kit", "games",
    "paper", "history", "bots", "sim", "inference", "render", "ui", "odds", "seat", "output",
    "table", "reviewing", "lab", "remote", "widgets", "conformance", "env", "cli", "__main__",
    "__init__",
]  # fmt: skip
TREES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): (
        ast.parse(path.read_text("utf-8"))
    )
    for path in PACKAGE.rglob("*.py")
}


def imported_modules(tree):
    """All that a module imports, also within functions and for type checking."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in TREES else node.module for name in names)


IMPORTS = {name: set(imported_modules(tree)) for name, tree in TREES.items()}
OURS = {name: imported & TREES.keys() for name, imported in IMPORTS.items()}
# `kit.check_game` is a public name for the suite, which is imported only when it is asked for.
OURS["workbench.kit"].remove("workbench.conformance")


def layer(module):
    return LAYERS.index(f"{module}.__init__".split(".")[1])


def test_imports_point_down():
    pairs = ((module, other) for module, imported in OURS.items() for other in imported)
    assert [pair for pair in pairs if layer(pair[1]) > layer(pair[0])] == []


def test_there_is_no_import_cycle():
    assert len(list(graphlib.TopologicalSorter(OURS).static_order())) == len(TREES)


def test_no_folder_is_a_heap():
    sizes = Counter(path.parent for path in PACKAGE.rglob("*.py") if path.stem != "__init__")
    assert [folder for folder, size in sizes.items() if size > 15] == []


def test_only_the_jit_backend_imports_numba():
    users = [name for name in IMPORTS if any(re.match("numba|llvmlite", i) for i in IMPORTS[name])]
    assert users
    assert [name for name in users if not name.startswith("workbench.engine.backend.jit")] == []


def test_the_games_import_nothing_but_the_kit():
    kit = {"workbench.kit", "workbench.kit.custom", "workbench.kit.text"}
    for game in GAMES:
        own = f"workbench.games.{game.name}"
        imported = set().union(*(OURS[name] for name in OURS if name.startswith(own)))
        assert {name for name in imported if not name.startswith(own)} <= kit


@pytest.mark.slow
def test_only_games_know_a_game():
    names = {card.name for game in GAMES for card in workbench.deal(game).position.setup.cards}
    names |= {game.name for game in GAMES} | {"hoard", "react", "draft", "act"}
    found = [
        f"{module}: {word}"
        for module, tree in TREES.items()
        if not module.startswith("workbench.games")
        for word in (
            *(n.value for n in ast.walk(tree) if isinstance(n, ast.Constant) and n.value in names),
            *(name for name in OURS[module] if name.startswith("workbench.games")),
        )
    ]
    assert found == []


def test_no_two_classes_share_a_name():
    """Each game has its own `State` and the like, and the kit's `Game` extends the engine's."""
    defined = Counter(
        node.name
        for module, tree in TREES.items()
        for node in tree.body
        if isinstance(node, ast.ClassDef) and not module.startswith("workbench.games")
    )
    assert [name for name, count in defined.items() if count > 1] == ["Game"]
