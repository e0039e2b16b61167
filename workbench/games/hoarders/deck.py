"""Reading a card of a deck, and working out how it is drawn."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from workbench.games.hoarders.model.enums import (
    COLOUR_NAMES,
    GOAL_COUNTS,
    KIND_NAMES,
    CardKind,
    Timing,
)
from workbench.games.hoarders.script import Compare, Condition, Script
from workbench.games.hoarders.tables.check import colours_of
from workbench.games.hoarders.tables.layout import Layout, Scripted
from workbench.games.hoarders.text.basic.cards import read_basic
from workbench.games.hoarders.text.parser import completions, parse, rules_in, states_cost
from workbench.games.hoarders.text.parts.goals import without_implied
from workbench.games.hoarders.text.words import LINE_BREAK
from workbench.games.hoarders.text.writing.cards import write_script
from workbench.kit import MANUAL, NONE, Card, Paragraph
from workbench.kit.text import numbered

_KINDS = numbered("kind of card", KIND_NAMES)
# A line is merely wrapped if it ends in a comma or a colon, or the next opens in lower case.
_PARAGRAPH_BREAK = re.compile(rf"\||(?<![,:\s])[ \t]*(?:{LINE_BREAK})\s*(?![a-z\s])")


def script_of(card: Card) -> Script:
    """What a card does. Its `logic`, if it has any, is read in place of its text."""
    if card.logic == MANUAL:
        return Script(manual=True)
    cells = (card.logic,) if card.logic else card.texts
    cost = "" if states_cost(card.logic) else card.cost
    return parse(_KINDS[card.kind], *cells, name=card.name, cost=cost)


@lru_cache(maxsize=16)
def _layout(scripts: tuple[Scripted, ...]) -> Layout:
    return Layout(scripts)


def layout_of(cards: Iterable[Card]) -> Layout:
    return _layout(tuple((_KINDS[card.kind], script_of(card)) for card in cards))


def read_card(card: Card) -> Card:
    """Check a card's kind and text, and fill in how it is read and drawn."""
    kind, script = _KINDS[card.kind], script_of(card)
    permanent = kind < CardKind.ACTION
    colours = colours_of(kind, script) if permanent else 0
    return replace(
        card,
        kind=KIND_NAMES[kind],
        lines=_paragraphs(card, script),
        reads_as="" if script.manual else write_script(kind, script),
        simulated=not script.manual,
        permanent=permanent,
        colour=next((name for n, name in enumerate(COLOUR_NAMES) if colours == 1 << n), ""),
    )


def complete_logic(card: Card, typed: str) -> list[str]:
    if (name := card.kind.strip().lower()) not in KIND_NAMES:
        return []
    kind, text = _KINDS[name], "\n".join(card.texts)
    rules = "" if typed else rules_in(kind, text, card.name, card.cost)
    return [*filter(None, [rules]), *completions(kind, typed, card.text)]


def _paragraphs(card: Card, script: Script) -> tuple[Paragraph, ...]:
    """The designer's words, an ability to a paragraph. Anytime abilities are in italics (H14)."""
    cells = list(card.texts)
    if not cells and not script.manual:
        cells = [card.logic]
    if _KINDS[card.kind] in (CardKind.HOARDER, CardKind.RESTRICTION):
        cells = [part.strip() for cell in cells for part in _PARAGRAPH_BREAK.split(cell)]
    anytime = {ability.text for ability in script.abilities if ability.timing == Timing.ANYTIME}
    return tuple(Paragraph(cell, italic=cell in anytime) for cell in cells if cell)


def with_goal_tokens(card: Card, amount: int) -> Card:
    """H2: a Goal that asks for `amount` wherever it had a number of tokens."""

    def changed(need: Condition) -> Condition:
        of_tokens = isinstance(need, Compare) and need.count < GOAL_COUNTS and need.most == NONE
        return Compare(need.count, amount) if of_tokens else need

    script = script_of(card)
    if not script.goals:
        return card
    goals = tuple(tuple(map(changed, needs)) for needs in script.goals)
    if not read_basic(CardKind.GOAL, write_script(CardKind.GOAL, replace(script, goals=goals))):
        goals = tuple(map(without_implied, goals))  # the full grammar would refuse them
    text = write_script(CardKind.GOAL, Script(goals=goals))
    logic = write_script(CardKind.GOAL, replace(script, goals=goals)) if script.costs else ""
    cost = card.cost if script.costs else ""
    return read_card(replace(card, text=text, logic=logic, abilities=(), cost=cost))
