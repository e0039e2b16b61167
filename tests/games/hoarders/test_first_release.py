"""Cards that the first release read keep their meaning. It made the samples: never change them.

Each line of the texts has a kind, a text and a meaning, in the numbers of that release. That is a
Goal's needs, a Restriction's bans, or a list of abilities in the form of `as_numbers`.
"""

import json
from pathlib import Path

import pytest

import workbench as wb
from workbench.engine.plugins import custom
from workbench.games.hoarders import effect
from workbench.games.hoarders.model.enums import GOAL_COUNTS, KIND_NAMES, Moment
from workbench.games.hoarders.script import DiscardCards, If, Pay, RemoveItself
from workbench.games.hoarders.text.parser import parse
from workbench.games.hoarders.text.writing.cards import write_script

SAMPLES = Path(__file__).parents[2] / "samples" / "format-1"
LINES = (SAMPLES / "hoarders-card-texts.jsonl").read_text("utf-8").splitlines()
EFFECTS = """Gain Lose Steal Convert Exchange Draw DiscardAtRandom TakeFromHand TakeDiscarded
    TakeTopDiscard RemoveHoarder TakeOverHoarder RemoveRestriction LookAtGoal LookAtHand SwapGoals
    CustomEffect"""
SUBJECTS = {"YOU": 0, "TARGET": 1, "OTHERS": 2, "EVERYBODY": 3}
TURN_START = 8


@pytest.fixture
def tax(monkeypatch):
    monkeypatch.setattr(custom, "_defined", {})
    effect("Tax PLAYER N COLOUR")(lambda player, target, amount, colour: None)


def condition(conditions):
    return [n for each in conditions for n in (each.count, each.least)] or [-1, 0]


def effects(step):
    """Each has its number, subject, colour, amount, multiplier, If, and whether it shares that."""
    conditions, steps = (step.conditions, step.steps) if isinstance(step, If) else ((), [step])
    for place, each in enumerate(steps):
        who = each.players.who.name
        if each.effect in ("RemoveHoarder", "RemoveRestriction"):  # only these may be your own
            who = {"ANY_TARGET": "TARGET"}.get(who)
        what = [EFFECTS.split().index(each.effect), SUBJECTS.get(who), each.colour]
        yield [*what, each.amount.number, each.amount.per, *condition(conditions), place > 0]


def as_numbers(ability):
    when, costs = ability.when, ability.costs
    cues = when and (TURN_START if when.moment == Moment.TURN_START else when.colours)
    paid = {cost.colour: cost.amount.number for cost in costs if isinstance(cost, Pay)}
    discards = next((cost for cost in costs if isinstance(cost, DiscardCards)), DiscardCards(0))
    return [
        *(ability.timing, cues or 0, *condition(ability.conditions)),
        [paid.get(colour, 0) for colour in range(3)],
        *(discards.number, discards.from_holding, RemoveItself() in costs),
        [each for step in ability.steps for each in effects(step)],
    ]


def meaning(script):
    if script.goals:
        (needs,) = script.goals
        least = {need.count: need.least for need in needs}
        return [least.get(count, 0) for count in range(GOAL_COUNTS)]
    return [*map(as_numbers, script.abilities)] or sum(each.number for each in script.standing)


@pytest.mark.parametrize("name", KIND_NAMES)
def test_a_text_keeps_its_meaning_and_its_reading_says_so(name, tax):
    kind = KIND_NAMES.index(name)
    cases = [(text, expected) for of, text, expected in map(json.loads, LINES) if of == name]
    assert cases
    for text, expected in cases:
        script = parse(kind, text)
        assert meaning(script) == expected, text
        assert parse(kind, write_script(kind, script)) == script, text


@pytest.mark.parametrize("name", ["loose-wordings", "many-gains", "triggered-copy"])
def test_a_scenario_comes_to_the_same_facts(name):
    table = wb.load(SAMPLES / f"hoarders-{name}.yaml")
    assert table.node.expect
    assert table.failures == ()
