"""Bits of HTML that several sections of the bench show."""

from collections.abc import Mapping, Sequence
from typing import Any

from workbench.engine.model.cards import Card
from workbench.engine.play.position import Position
from workbench.errors import Problem
from workbench.history.differences import differences, moved_cards
from workbench.history.explaining import rule_source
from workbench.history.tree import Node
from workbench.markup import Content, Html, h, join
from workbench.render.markdown import markdown_html
from workbench.render.table import table_picture
from workbench.ui.controls import hint
from workbench.ui.phrases import rule_paragraph


def rule_dialog(node: Node, index: int) -> tuple[str, Html]:
    """The rule that an event cites, the function that applies it, and how to stop there."""
    event = node.events[index]
    source = rule_source(event)
    lines = [
        h("mark", f"{line}\n") if number == source.line else f"{line}\n"
        for number, line in enumerate(source.code.splitlines(), start=source.first_line)
    ]
    code = f"table.goto({node.step - 1})\ntable.debug({node.change.text!r}, rule={event.rule!r})"
    stopping = [hint("To stop in it with pdb, run this in a cell:"), copyable(code)]
    return f"{event.rule}: {event.text}", join(
        rule_paragraph(node.position.setup, event.rule),
        hint(f"{source.file}, line {source.line}"),
        h("pre", lines),
        stopping if node.change.kind == "move" else None,
    )


def card_reading(card: Card) -> Content:
    """What the rules take a card to do, where the game says so."""
    if not card.simulated:
        return hint(h("b", card.name), " is manual: play it, then make its effect in the Edit tab.")
    return (
        hint(h("b", card.name), " reads as: ", h("code", card.reads_as)) if card.reads_as else None
    )


def copyable(code: str) -> Html:
    return h("div.code", h("button", "Copy", type="button", data_copy=True), h("pre", code))


def note(text: str) -> Content:
    return h("div.note", markdown_html(text)) if text else None


def problem_list(problems: Sequence[Problem]) -> Html:
    """The problems, with the numbers that the table draws on their cards."""
    return h("ol.problems", (h("li", str(problem)) for problem in problems))


def fact_text(value: Any) -> str:
    """A fact's value in words."""
    if isinstance(value, tuple):
        return " + ".join(value)
    if isinstance(value, list):
        return f"{len(value)}: {_card_list(value)}" if value else "0"
    return "none" if value is None else str(value)


def _card_list(cards: list[Any]) -> str:
    return ", ".join(map(fact_text, cards))


def _difference_text(value: Any, other: Any) -> str:
    """`value` in words. A zone gives its size, and the cards that `other` lacks."""
    if not (isinstance(value, list) and isinstance(other, list)):
        return fact_text(value)
    extra = list(value)
    for card in other:
        if card in extra:
            extra.remove(card)
    return f"{len(value)}, with {_card_list(extra)}" if extra else str(len(value))


def change_table(changes: Mapping[str, tuple[Any, Any]], headings: tuple[str, str]) -> Html:
    rows = [
        h(
            "tr",
            h("th", fact),
            h("td", _difference_text(one, other)),
            h("td", _difference_text(other, one)),
        )
        for fact, (one, other) in changes.items()
        if fact != "moves"
    ]
    if not rows:
        return hint("No fact differs.")
    return h("table.changes", h("tr", h("td"), (h("th", text) for text in headings)), rows)


def side_by_side(one: Position, other: Position, headings: tuple[str, str]) -> Html:
    """Two tables, with the cards that lie elsewhere in the other ringed."""
    figures = (
        h(
            "figure",
            h("b", heading),
            table_picture(this, highlight=moved_cards(that, this), width=560),
        )
        for this, that, heading in zip((one, other), (other, one), headings, strict=True)
    )
    return join(h("div.pair", figures), change_table(differences(one, other), headings))


def thumbnail(position: Position) -> str:
    return table_picture(position, width=620, height=400)
