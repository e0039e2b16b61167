"""Rules and pending questions, as bits of HTML."""

from workbench.engine.model.setup import Setup
from workbench.engine.play.position import Position
from workbench.markup import Content, Html, h
from workbench.ui.controls import hint


def rule_text(setup: Setup, rule: str) -> str:
    if rule not in setup.rule_of:
        return ""
    found = setup.rule_of[rule]
    return f"{found.text} ({found.provenance})"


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
