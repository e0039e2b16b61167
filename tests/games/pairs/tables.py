"""Short ways to set up a game of Pairs, and to ask about it."""

import pytest

import workbench as wb

BO = {"table": ["3H", "4H"], "hand": ["6H"]}


def acting(ann, *others, rules=None, **keys):
    """Ann is to act against Bo, or against `others`. Nothing is awarded unless `rules` say so."""
    names = ("Ann", "Bo", "Cy", "Di")
    players = [{"name": n, **p} for n, p in zip(names, (ann, *(others or [BO])), strict=False)]
    rules = {"award": "none", **(rules or {})}
    return wb.load({"game": "pairs", "phase": "act", "rules": rules, "players": players, **keys})


def play(table, *moves):
    for move in moves:
        table.play(move)
    return table


def refusal(table, move):
    """The rules that bar `move`."""
    with pytest.raises(wb.IllegalMove) as caught:
        table.play(move)
    return caught.value.rules


def short(table, fact):
    """A zone's cards by their short names."""
    setup = table.position.setup
    return [setup.cards[setup.face_of[name]].short or name for name in table.facts[fact]]


def switch(*expected, **values):
    """A case that exercises these switch values, and expects `expected`."""
    return pytest.param(values, *expected, marks=pytest.mark.switch("pairs", **values))
