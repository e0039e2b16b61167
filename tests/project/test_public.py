"""What is public keeps working. `public.txt` has a line for each name, argument and flag."""

import argparse
import enum
import importlib
import inspect
import re
from pathlib import Path
from typing import get_origin

import workbench as wb
from workbench import kit
from workbench.cli import make_parser

HERE = Path(__file__).parent
MODULES = (
    "",
    ".env",
    ".games.hoarders",
    ".games.pairs",
    ".kit",
    ".kit.custom",
    ".kit.text",
    ".widgets",
)
REFERENCE = (HERE.parents[1] / "docs/api.md").read_text("utf-8")


def arguments(name, value):
    """A line for each argument, with its position or `keyword`, and its default."""
    if isinstance(value, enum.EnumType) or get_origin(value) or value is kit.GameSetup:
        return  # these signatures are Python's own, and differ between its versions
    try:
        parameters = [p for p in inspect.signature(value).parameters.values() if p.name != "self"]
    except (TypeError, ValueError):
        return
    for index, parameter in enumerate(parameters):
        place = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else index
        yield f"{name}({place}: {parameter.name}{default_of(parameter)})"


def default_of(parameter):
    if parameter.default is parameter.empty:
        return ""
    is_plain = isinstance(parameter.default, str | int | float | tuple | None)
    return f"={parameter.default!r}" if is_plain else "=..."


def members(name, value):
    """The members that the API reference lists under the heading `name`."""
    section = re.search(rf"^## `{re.escape(name)}`\n(.*?)(?=^## |\Z)", REFERENCE, re.S | re.M)[1]
    first_cells = re.findall(r"^\| (.*?) \|", section, re.M)
    for member in re.findall(r"`(\w+)", " ".join(first_cells)):
        yield f"{name}.{member}"
        if inspect.ismethod(found := getattr(value, member)):
            yield from arguments(f"{name}.{member}", found)


def commands():
    (action,) = [a for a in make_parser()._actions if isinstance(a, argparse._SubParsersAction)]
    for name, command in action.choices.items():
        for option in command._actions:
            for flag in option.option_strings or [option.metavar or option.dest]:
                yield f"workbench {name} {flag}{' (required)' * option.required}"


def surface():
    for suffix in MODULES:
        module = importlib.import_module(f"workbench{suffix}")
        for name in module.__all__:
            yield f"{module.__name__}.{name}"
            yield from arguments(f"{module.__name__}.{name}", getattr(module, name))
    table = wb.deal("pairs")
    yield from members("Table", table)
    yield from members("Table.edit", table.edit)
    yield from members("Deck", wb.load_deck("hoarders"))
    yield from commands()


def test_the_public_surface_is_as_pinned():
    pinned, present = set((HERE / "public.txt").read_text("utf-8").splitlines()), set(surface())
    assert sorted(pinned - present) == [], "released, and so must stay"
    assert sorted(present - pinned) == [], "new: add these lines to public.txt"


def test_the_reference_names_all_that_the_package_exports():
    assert [name for name in wb.__all__ if not re.search(rf"`{name}\b", REFERENCE)] == []
