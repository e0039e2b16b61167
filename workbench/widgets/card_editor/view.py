"""The card editor's HTML, and the widget that shows it."""

from collections.abc import Iterator, Mapping
from typing import Any

import anywidget
import traitlets

from workbench.engine.model.cards import Column, Deck
from workbench.markup import Content, Html, h
from workbench.render import suits
from workbench.render.cards import card_svg
from workbench.text import plural
from workbench.widgets.card_editor.draft import DeckDraft, field_name
from workbench.widgets.core.assets import static
from workbench.widgets.core.autosave import Autosave
from workbench.widgets.core.controls import field, hint, select
from workbench.widgets.core.draft_views import offer_buttons, recent_work

_FINDINGS = ("offer", "message", "worth", "deck", "recent")
_FIRST_LISTED = 6
_GAMES = {games: f"{games:,} games" for games in (4_000, 20_000, 100_000)}


class EditorView(anywidget.AnyWidget):
    """`frame` is drawn once. `parts` fill its elements by `data-part`, and `form` its fields."""

    _esm = static("core/input.js", "core/kernel.js", "core/morph.js", "card_editor/card_editor.js")
    _css = static("core/base.css", "core/drafts.css", "card_editor/card_editor.css")

    frame = traitlets.Unicode().tag(sync=True)
    parts = traitlets.Dict().tag(sync=True)
    form = traitlets.Dict().tag(sync=True)
    autosaves = traitlets.Bool().tag(sync=True)


def action(text: Content, name: str, look: str = "", /, **attributes: Any) -> Html:
    return h(f"button.{look}", text, type="button", data_action=name, **attributes)


def _part(selector: str, name: str, **attributes: Any) -> Html:
    return h(selector, data_part=name, **attributes)


def frame(draft: DeckDraft, file: str | None) -> Content:
    """Without a `file`, there is no field to name one."""

    def typed(label: str, control: Content, look: str = "") -> Html:
        return h(f"label.cell.{look}", h("span", label), control)

    text = h("textarea", name="text", aria_label="Text", rows=3, spellcheck="false")
    values = [typed(_label(column), _value_field(column)) for column in draft.game.columns]
    form = h(
        "div.stack.fields",
        h(
            "div.row",
            typed("Name", field("Name", name="name"), "grow"),
            typed("Kind", select("Kind", draft.kinds, name="kind")),
            typed("Count", field("Count", name="count", type="number", min=0)),
        ),
        h("div.values", values) if values else None,
        typed("Text", text),
        _part("div", "faults", aria_live="polite"),
    )
    uses = h(
        "div.uses",
        h("h4", "Try"),
        _part("div.wrap", "try"),
        h("h4", "Measure"),
        h("div.wrap", select("Games", _GAMES, name="games"), _part("div.row.grow", "measure")),
        h("h4", "Save"),
        h("div.wrap", file and field("File", file, name="file"), _part("div.wrap", "save")),
    )
    return [
        h("div.stack.roster", _part("ul.scroll", "list"), _part("div.wrap", "roster")),
        h("div.stack.work", form, uses),
        _part("div.face", "face"),
        h("div.stack.findings", *(_part("div", name) for name in _FINDINGS)),
    ]


def _label(column: Column) -> str:
    return column.name.replace("_", " ").capitalize()


def _value_field(column: Column) -> Html:
    label, name = _label(column), field_name(column.name)
    if column.words:
        return select(label, column.words, name=name)
    bounds = {"min": column.low, "max": column.high}
    return field(label, name=name, type="number", placeholder=column.default, **bounds)


def card_parts(draft: DeckDraft, faults: Mapping[int, Mapping[str, str]]) -> dict[str, Content]:
    own = faults.get(draft.chosen, {})
    deck = Deck(draft.game.name, draft.cards)
    size = f"{plural(len(deck), 'card')}, {len(deck.cards)} different."
    restore = draft.removed and action(
        f"Restore {draft.removed[-1][1].card.name}", "restore", "clip"
    )
    face = card_svg(draft.entry.card, draft.game.columns, width=190)
    return {
        "list": _entries(draft, faults),
        "roster": [
            action("Add a card", "add"),
            action("Remove", "remove", disabled=len(draft.entries) == 1),
            restore or None,
        ],
        "face": h("div.faulty" if own else "div", face),
        "faults": [h("p.fault", f"⚠ {fault}") for fault in own.values()]
        or hint("✓ The card can be played as written."),
        "deck": hint(f"{draft.game.title}: {size} {draft.game.deck_notice(deck)}"),
    }


def draft_parts(autosave: Autosave, listed: int) -> dict[str, Content]:
    """The offer of cards that an earlier editor left unsaved, and `listed` of the recent drafts."""
    buttons = offer_buttons(autosave, _restore_button)
    words = h("b", "This deck has unsaved cards from before.")
    older = action("Show older", "list", data_most=2 * listed)
    return {
        "offer": h("div.wrap", words, buttons, action("Discard", "discard")) if buttons else None,
        "recent": h("div.drafts", recent_work(autosave, listed, _restore_button, older))
        if listed
        else None,
    }


def recent_button(listed: int) -> Html:
    most = 0 if listed else _FIRST_LISTED
    return action("Recent work", "list", data_most=most, aria_expanded=str(bool(listed)).lower())


def _restore_button(content: Content, draft: str, look: str) -> Html:
    return action(content, "resume", look, data_id=draft)


def _entries(draft: DeckDraft, faults: Mapping[int, object]) -> Iterator[Html]:
    for key, entry in draft.entries.items():
        card = entry.card
        state = "" if card == entry.original else "changed" if entry.original else "new"
        line = [
            h("span.swatch", style=f"background:{suits.ink(card.kind)}"),
            h("span.grow.clip", card.name or "(no name)"),
            h("b.fault", "⚠ fault")
            if key in faults
            else h("span.hint", h("i", state or card.kind)),
            h("span.copies", f"×{card.count}"),
        ]
        current = key == draft.chosen
        yield h(
            "li", action(line, "pick", "row", data_card=key, aria_current=current), data_key=key
        )
