"""Variants of an experiment: changes to its switches, deck, players, bots or seed."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from workbench.bots import Bots
from workbench.errors import InvalidInput, WorkbenchError
from workbench.names import Names
from workbench.sim.arms import Arm
from workbench.sim.origins import Origin, switch_names, value_text
from workbench.text import listing, plural, quote

Changes = Mapping[str, Any]

MOST_VARIANTS = 1000
_MOST_CAUTIONS = 3
_SETTINGS = ("players", "bots", "deck", "seed", "rules")


def settings(origin: Origin) -> Names[str]:
    """All that a variant may change."""
    return switch_names(origin.setup.game, *_SETTINGS)


def usual_values(origin: Origin, name: object) -> list[Any]:
    """The values worth trying for a setting that is named without any."""
    game, setting = origin.setup.game, settings(origin)[name]
    usual = {switch.name: switch.samples() for switch in game.switches}
    values = {**usual, "players": game.seats, "bots": ("random", "greedy")}.get(setting)
    if values is None:
        raise WorkbenchError(f'Say which values of {setting} to try: {{"{setting}": [...]}}.')
    return list(values)


def varied(origin: Origin, bots: Bots, seed: object, changes: Changes) -> Arm:
    if not isinstance(changes, Mapping):
        raise WorkbenchError(
            f'A variant is a mapping such as {{"round_limit": 20}}, not {quote(changes)}.'
        )
    given = {settings(origin)[name]: value for name, value in changes.items()}
    switches = {name: value for name, value in given.items() if name not in _SETTINGS}
    try:
        changed = origin.changed(rules=given["rules"]) if "rules" in given else origin
        changed = changed.changed(given.get("players"), switches, given.get("deck"))
    except InvalidInput as error:
        raise InvalidInput(error.problems, error.source or f"With {label(changes)}") from None
    return Arm.of(changed, given.get("bots", bots), given.get("seed", seed))


def cautions(origin: Origin, arms: Mapping[str, Arm]) -> list[str]:
    """What a reader must know of variants, given by label, that are played from a position."""
    moved = {name: arm.origin.moved[len(origin.moved) :] for name, arm in arms.items()}
    names = [name for name, zones in moved.items() if zones]
    sentences = [
        f"With {name} the position itself has other cards: {listing(moved[name])}."
        for name in names[:_MOST_CAUTIONS]
    ]
    if rest := names[_MOST_CAUTIONS:]:
        sentences.append(f"The cards also differ in {plural(len(rest), 'more variant')}.")
    if origin.position and any(
        arm.setup.switches != origin.setup.switches for arm in arms.values()
    ):
        sentences.append("The cards are dealt already, so a switch cannot change the deal.")
    return sentences


def label(changes: Changes) -> str:
    return (
        ", ".join(f"{name} = {value_label(name, v)}" for name, v in changes.items()) or "as it is"
    )


def value_label(name: str, value: object, number: int | None = None) -> str:
    if name != "deck":
        return value_text(value)
    if isinstance(value, str | os.PathLike):
        return Path(value).name
    return "usual" if value is None else "another" if number is None else f"deck {number}"


def distinct(labels: list[str]) -> list[str]:
    """Labels with a number after each that repeats an earlier one."""
    counts = [labels[: index + 1].count(text) for index, text in enumerate(labels)]
    return [text if n == 1 else f"{text} ({n})" for text, n in zip(labels, counts, strict=True)]
