"""Imports point down only, and nothing outside `games/` names a game."""

import ast
import re
from pathlib import Path

import workbench
from workbench.engine.model.registry import find_game

PACKAGE = Path(workbench.__file__).parent
LAYERS = [  # lowest first
    "errors", "spelling", "files", "bundled", "engine", "games", "decks", "scenario", "table",
    "render", "bots", "odds", "conformance", "sharing", "api", "kit", "env", "printing", "lab",
    "widgets", "cli", "__main__", "__init__",
]  # fmt: skip
MODULES = {
    path.relative_to(PACKAGE): ast.parse(path.read_text("utf-8")) for path in PACKAGE.rglob("*.py")
}


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_imports_point_down():
    upward = [
        f"{path} imports {name}"
        for path, tree in MODULES.items()
        for name in imports(tree)
        if name.startswith("workbench.")
        and LAYERS.index(name.split(".")[1]) > LAYERS.index(Path(path.parts[0]).stem)
    ]
    assert upward == []


def test_only_games_know_a_game():
    games = [find_game(name) for name in ("pairs", "hoarders")]
    names = {card.name for game in games for card in workbench.deal(game).position.setup.cards}
    names |= {game.name for game in games} | {"hoard", "react", "draft", "act"}
    found = [
        f"{path}: {word}"
        for path, tree in MODULES.items()
        if path.parts[0] != "games"
        for word in (
            *(
                node.value
                for node in ast.walk(tree)
                if isinstance(node, ast.Constant) and node.value in names
            ),
            *(
                name
                for name in imports(tree)
                if re.match(r"workbench\.games\.(pairs|hoarders)", name)
            ),
        )
    ]
    assert found == []
