"""Rules and pending questions, as bits of HTML."""

import json
import warnings

from workbench.engine.model.book import MARK, Passage
from workbench.engine.model.setup import Setup
from workbench.engine.play.position import Position
from workbench.markup import Content, Html, h
from workbench.text import listing
from workbench.ui.controls import hint


def rule_text(setup: Setup, rule: str) -> str:
    """A rule's own text describes the usual switches, so a changed one has the book's words."""
    if rule not in setup.rule_of:
        return ""
    found = setup.rule_of[rule]
    changes = [
        f"{switch.name} is {switch_text(setup.switches[switch.name])}"
        for switch in setup.game.switches
        if switch.rule == found.id and setup.switches[switch.name] != switch.default
    ]
    if not changes:
        return f"{found.text} ({found.provenance})"
    stating = (passage for passage in book_passages(setup) if found.id in passage.rules)
    words = " ".join(f"{passage.lead} {passage.text}".strip() for passage in stating)
    words = words.replace(MARK, "") or f"The usual rule is: {found.text}"
    return f"{words} (changed in this game: {listing(changes)})"


def switch_text(value: object) -> str:
    """A switch's value as a designer types it."""
    return value if isinstance(value, str) else json.dumps(value)


def book_passages(setup: Setup) -> list[Passage]:
    with warnings.catch_warnings(action="ignore"):  # advice for whoever prints the book
        return list(setup.game.write_book(setup).passages())


def rule_paragraph(setup: Setup, rule: str) -> Html:
    return hint(h("b", rule), " ", rule_text(setup, rule))


def question_in(position: Position) -> Content:
    """Within a chain, who is asked what."""
    notes = position.notes() if position.phase.in_chain else ()
    return h("b", notes[0]) if notes else None


def pending_notes(position: Position) -> Content:
    """The game's notes, but for the question."""
    notes = position.notes()[1 if position.phase.in_chain else 0 :]
    return hint(" ".join(notes)) if notes else None
