"""Variants of an experiment: changes to its switches, deck, players, bots or seed."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from workbench.bots import Bots, Lineup
from workbench.engine.model.setup import Setup
from workbench.errors import InvalidInput, WorkbenchError
from workbench.lab.origins import changed_origin, switch_names, value_text
from workbench.names import Names
from workbench.sim.simulation import Origin, Simulation
from workbench.text import listing, plural, quote

Changes = Mapping[str, Any]

MOST_VARIANTS = 1000
_MOST_WARNINGS = 3
_SETTINGS = ("players", "bots", "deck", "seed", "rules")


def setting_names(origin: Origin) -> Names[str]:
    """All that a variant may change."""
    return switch_names(origin.setup.game, *_SETTINGS)


def usual_values(origin: Origin, name: object) -> list[Any]:
    """The values worth trying for a setting that is named without any."""
    game, setting = origin.setup.game, setting_names(origin)[name]
    usual = {switch.name: switch.samples() for switch in game.switches}
    values = {**usual, "players": game.seats, "bots": ("random", "greedy")}.get(setting)
    if values is None:
        raise WorkbenchError(f'Say which values of {setting} to try: {{"{setting}": [...]}}.')
    return list(values)


def simulation_with(
    origin: Origin, bots: Bots, seed: object, changes: Changes, learned_on: Setup | None = None
) -> Simulation:
    """Learned bots adapt to the changes from how they play `learned_on`, or else `origin`."""
    if not isinstance(changes, Mapping):
        raise WorkbenchError(
            f'A variant is a mapping such as {{"round_limit": 20}}, not {quote(changes)}.'
        )
    given = {setting_names(origin)[name]: value for name, value in changes.items()}
    switches = {name: value for name, value in given.items() if name not in _SETTINGS}
    deck, usual_deck = given.get("deck"), origin.setup.game.deck
    if "deck" in given and deck is None and origin.setup.deck != usual_deck:
        deck = usual_deck
    try:
        changed = changed_origin(origin, rules=given["rules"]) if "rules" in given else origin
        changed = changed_origin(changed, given.get("players"), switches, deck)
    except InvalidInput as error:
        raise InvalidInput(
            error.problems, error.source or f"With {variant_label(changes)}"
        ) from None
    if "bots" in given:  # they are what is compared, so they play as they are
        return Simulation.replayable(changed, given["bots"], given.get("seed", seed))
    return variant_simulation(learned_on or origin.setup, changed, bots, given.get("seed", seed))


def variant_simulation(baseline: Setup, variant: Origin, bots: Bots, seed: object) -> Simulation:
    """Games of `variant`, to which any learned bots adapt from how they play `baseline`."""
    return Simulation.replayable(
        variant, Lineup(variant.setup, bots).adapting(baseline).given, seed
    )


def position_warnings(origin: Origin, simulations: Mapping[str, Simulation]) -> list[str]:
    """What a reader must know of variants, given by label, that are played from a position."""
    moved = {name: each.origin.moved[len(origin.moved) :] for name, each in simulations.items()}
    names = [name for name, zones in moved.items() if zones]
    sentences = [
        f"With {name}, the position itself has different cards: {listing(moved[name])}."
        for name in names[:_MOST_WARNINGS]
    ]
    if rest := names[_MOST_WARNINGS:]:
        sentences.append(f"The cards also differ in {plural(len(rest), 'more variant')}.")
    switched = any(each.setup.switches != origin.setup.switches for each in simulations.values())
    if origin.position and switched:
        sentences.append("The cards are dealt already, so a switch cannot change the deal.")
    return sentences


def mapping_warnings(origin: Origin, simulations: Mapping[str, Simulation]) -> list[str]:
    """A variant's mapping takes the place of the one in `origin`, and is not added to it."""
    sentences = [
        f"With {label}, the change to {listing(lost)} in {name} no longer applies."
        for label, each in simulations.items()
        for name, value in origin.setup.switches.items()
        if isinstance(value, Mapping)
        and (lost := [key for key in value if key not in each.setup.switches[name]])
    ]
    return sentences[:_MOST_WARNINGS]


def variant_label(changes: Changes) -> str:
    labels = (f"{name} = {value_label(name, value)}" for name, value in changes.items())
    return ", ".join(labels) or "as it is"


def value_label(name: str, value: object, number: int | None = None) -> str:
    if name != "deck":
        return value_text(value)
    if isinstance(value, str | os.PathLike):
        return Path(value).name
    return "usual" if value is None else "another" if number is None else f"deck {number}"


def distinct_labels(labels: list[str]) -> list[str]:
    """Labels with a number after each that repeats an earlier one."""
    counts = [labels[: index + 1].count(text) for index, text in enumerate(labels)]
    return [text if n == 1 else f"{text} ({n})" for text, n in zip(labels, counts, strict=True)]
