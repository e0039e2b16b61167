"""Checking a card, and writing a deck into the card tables."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from workbench.games.hoarders.effects.kinds.custom import EFFECT
from workbench.games.hoarders.model.card_tables import (
    MAX_ABILITIES,
    MAX_CARDS,
    MAX_EFFECTS,
    CardTables,
)
from workbench.games.hoarders.model.enums import (
    ALL_COLOURS,
    COLOUR_NAMES,
    KIND_NAMES,
    CardKind,
    Timing,
)
from workbench.games.hoarders.text.parser import parse
from workbench.games.hoarders.text.script import AbilityText, Script
from workbench.kit import MANUAL, Card, Paragraph, Problem, WorkbenchError
from workbench.kit.custom import MAX_CUSTOM_RULES, CustomRule, defined
from workbench.kit.text import listing, numbered

_KINDS = numbered("kind of card", KIND_NAMES)
_GOAL_COUNT_NAMES = (*COLOUR_NAMES, "of one colour", "tokens in all")


def script_of(card: Card) -> Script:
    return Script() if card.logic == MANUAL else parse(_KINDS[card.kind], _rules_text(card))


def _rules_text(card: Card) -> str:
    """All that a card does, as one text."""
    if card.cost:
        raise WorkbenchError(f'Cannot read the cost "{card.cost}".')
    cells = [card.logic] if card.logic else list(filter(None, (card.text, *card.abilities)))
    kind = _KINDS[card.kind]
    lines = [line.strip() for cell in cells for line in cell.splitlines() if line.strip()]
    try:
        for line in lines:
            parse(kind, line)
    except WorkbenchError:
        lines = cells  # the lines are merely wrapped
    if kind == CardKind.HOARDER:
        return " | ".join(lines)
    return ". ".join([*(line.rstrip(".") for line in lines[:-1]), *lines[-1:]])


def read_card(card: Card) -> Card:
    """Check a card's kind and text, and fill in how it is drawn."""
    kind, script = _KINDS[card.kind], script_of(card)
    lines = tuple(Paragraph(a.text, italic=a.timing == Timing.ANYTIME) for a in script.abilities)
    cells = tuple(Paragraph(cell) for cell in (card.text, *card.abilities) if cell)
    permanent = kind < CardKind.ACTION
    return dataclasses.replace(
        card,
        kind=KIND_NAMES[kind],
        lines=lines if lines and not card.logic else cells,
        reads_as="" if card.logic == MANUAL else " ".join(_rules_text(card).split()),
        simulated=card.logic != MANUAL,
        permanent=permanent,
        colour=_colour(script) if permanent else "",
    )


def _colour(script: Script) -> str:
    """The one colour that a card asks for, forbids or brings, if there is just one."""
    needed = sum(1 << what for what, need in enumerate(script.needs) if need)
    concerned = needed | script.bans & ALL_COLOURS | script.yields
    return next((name for n, name in enumerate(COLOUR_NAMES) if concerned == 1 << n), "")


def with_goal_tokens(card: Card, amount: int) -> Card:
    """H2: a Goal that asks for `amount` wherever it had a number. Other cards stay as they are."""
    needs = script_of(card).needs
    asked = [
        f"{amount} {what}" for what, need in zip(_GOAL_COUNT_NAMES, needs, strict=True) if need
    ]
    return (
        read_card(dataclasses.replace(card, text=f"Have {listing(asked)}", logic=""))
        if asked
        else card
    )


def _distinct_abilities(cards: Iterable[Card]) -> list[tuple[AbilityText, ...]]:
    """Each card's abilities, once for all the cards that do the same."""
    return list(dict.fromkeys(script_of(card).abilities for card in cards))


def custom_effects(cards: Iterable[Card]) -> list[CustomRule]:
    """The designer's effects that these cards use, in the order of their slots."""
    abilities = (ability for group in _distinct_abilities(cards) for ability in group)
    names = dict.fromkeys(e.custom for ability in abilities for e in ability.effects if e.custom)
    return [defined(EFFECT)[name] for name in names]


def size_problems(cards: Sequence[Card]) -> Iterator[Problem]:
    """Why these cards do not fit in the card tables."""
    abilities = [ability for group in _distinct_abilities(cards) for ability in group]
    sizes = (
        ("cards", max(len(cards), sum(card.count for card in cards)), MAX_CARDS),
        ("different abilities", len(abilities), MAX_ABILITIES),
        ("different effects", sum(len(a.effects) for a in abilities), MAX_EFFECTS),
        ("effects written in Python", len(custom_effects(cards)), MAX_CUSTOM_RULES),
    )
    for what, size, most in sizes:
        if size > most:
            yield Problem(f"A deck may have {most:,} {what}, not {size:,}.", path=("deck",))


def write_tables(cards: Sequence[Card], tables: CardTables) -> None:
    slots = {each.name: slot for slot, each in enumerate(custom_effects(cards))}
    firsts, abilities, effects = {}, 0, 0
    for group in _distinct_abilities(cards):
        firsts[group] = abilities
        for ability in group:
            _write_ability(ability, tables, abilities, effects, slots)
            abilities, effects = abilities + 1, effects + len(ability.effects)
    for card, face in zip(cards, tables.faces, strict=False):
        script = script_of(card)
        first, count = firsts[script.abilities], len(script.abilities)
        _fill(face, script, kind=_KINDS[card.kind], first=first, count=count)


def _write_ability(
    ability: AbilityText,
    tables: CardTables,
    index: int,
    first_effect: int,
    slots: Mapping[str, int],
) -> None:
    _fill(tables.abilities[index], ability, first=first_effect, count=len(ability.effects))
    for place, effect in enumerate(ability.effects, first_effect):
        kind, slot = effect.kind, slots.get(effect.custom, 0)
        _fill(
            tables.effects[place],
            effect,
            kind=kind.number,
            slot=slot,
            event=kind.event,
            flow=kind.flow,
        )
    tables.cues |= ability.cues


def _fill(row: Any, meaning: object, **given: int) -> None:
    """Set every field of a record: to the `given` value, or else to `meaning`'s of that name."""
    for name, _ in row._fields_:
        setattr(row, name, given[name] if name in given else getattr(meaning, name))
