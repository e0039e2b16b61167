"""The card editor's HTML, and the widget that shows it."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from workbench.engine.model.cards import Card, Column, Deck
from workbench.markup import Content, Html, h
from workbench.render import suits
from workbench.render.cards import card_face, card_svg
from workbench.text import listing
from workbench.ui.controls import field, hint, select
from workbench.widgets.card_editor.cells import ability_fields, field_name
from workbench.widgets.card_editor.draft import DeckDraft, DraftCard
from workbench.widgets.core.assets import static
from workbench.widgets.core.autosave import Autosave
from workbench.widgets.core.draft_views import offer_buttons, recent_work

_FINDINGS = ("offer", "message", "worth", "deck", "cautions", "recent")
_FIRST_LISTED = 6
_GAMES = {games: f"{games:,} games" for games in (4_000, 20_000, 100_000)}


class EditorView(anywidget.AnyWidget):
    """`frame` is drawn once. `parts` fill its elements by `data-part`, and `form` its fields."""

    _esm = static("ui/input.js", "core/kernel.js", "ui/morph.js", "card_editor/card_editor.js")
    _css = static("ui/base.css", "core/drafts.css", "card_editor/card_editor.css")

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

    def text(name: str, rows: int, look: str = "", **attributes: object) -> Content:
        label = _label(name)
        area = h(
            "textarea", name=name, aria_label=label, rows=rows, spellcheck="false", **attributes
        )
        return typed(label, area, look) if name in draft.fields else None

    values = [typed(_label(column.name), _value_field(column)) for column in draft.game.columns]
    logic = text("logic", 2, "logic", placeholder="If this is empty, the text is read.")
    form = h(
        "div.stack.fields",
        h(
            "div.row",
            typed("Name", field("Name", name="name"), "grow"),
            typed("Kind", select("Kind", draft.kinds, name="kind")),
            typed("Count", field("Count", name="count", type="number", min=0)),
        ),
        h("div.values", values) if values else None,
        text("text", 3),
        [text(name, 1) for name in ability_fields(draft.base)],
        h("div.row.small", [text(name, 1, "grow") for name in ("cost", "flavour", "art")]),
        logic,
        _part("div.wrap", "completions"),
        _part("div.wrap", "logic"),
        _part("div.stack", "faults", aria_live="polite"),
    )
    has_cost = draft.game.reads_text or field_name("cost") in draft.fields
    uses = h(
        "div.uses",
        h("h4", "Try"),
        _part("div.wrap", "try"),
        h("h4", "Measure"),
        h("div.wrap", select("Games", _GAMES, name="games"), _part("div.row.grow", "measure")),
        _balancing() if has_cost else None,
        h("h4", "Save"),
        h("div.wrap", file and field("File", file, name="file"), _part("div.wrap", "save")),
    )
    return [
        h(
            "div.stack.roster",
            _part("div.row", "unread"),
            _part("ul.scroll", "list"),
            _part("div.wrap", "roster"),
        ),
        h("div.stack.work", form, uses),
        _part("div.face", "face"),
        h("div.stack.findings", *(_part("div", name) for name in _FINDINGS)),
    ]


def _balancing() -> Content:
    def bound(end: str) -> Html:
        tip = "Left empty, a fair card is worth about as much as the others of its kind"
        return field(f"Worth {end}", name=f"worth {end}", type="number", step="any", title=tip)

    wanted = h("span.row.wanted", "worth", bound("from"), "to", bound("to"), "points")
    return [h("h4", "Balance"), h("div.wrap", _part("div", "tune"), wanted)]


def _label(column: str) -> str:
    return column.replace("_", " ").capitalize()


def _value_field(column: Column) -> Html:
    label, name = _label(column.name), field_name(column.name)
    if column.words:
        return select(label, column.words, name=name)
    bounds = {"min": column.low, "max": column.high}
    return field(label, name=name, type="number", placeholder=column.default, **bounds)


def card_parts(draft: DeckDraft, faults: Mapping[int, Mapping[str, str]]) -> dict[str, Content]:
    own = faults.get(draft.chosen, {})
    deck = Deck(draft.game.name, draft.cards)
    size = f"{deck.size_text}."
    restore = draft.removed and action(
        f"Restore {draft.removed[-1][1].card.name}", "restore", "clip"
    )
    face = card_face(draft.entry.card, draft.game, draft.base.folder)
    return {
        "list": _entries(draft, faults),
        "roster": [
            action("Add a card", "add"),
            action("Remove", "remove", disabled=len(draft.entries) == 1),
            restore or None,
        ],
        "face": [
            h("div.faulty" if own else "div", card_svg(face, width=190)),
            hint(face.art_fault) if face.art_fault else None,
        ],
        "faults": [h("p.fault", f"⚠ {fault}") for fault in own.values()] or _reading(draft.entry),
        "deck": [
            hint(f"{draft.game.title}: {size} {draft.game.deck_notice(deck)}"),
            hint(draft.base.column_summary) if draft.base.origin else None,
        ],
    }


def _reading(entry: DraftCard) -> Content:
    """What the game makes of a card that has no fault."""
    card = entry.card
    if entry.unread:
        return [h("p.fault", f"⚠ {entry.unread}"), hint("Until it is read, the card is manual.")]
    if not card.simulated:
        return hint("The card is manual: bots do not play it, and its effect is made by editing.")
    if not card.reads_as:
        return hint("✓ The card can be played as written.")
    return [h("p.reading", h("span.hint", "✓ Reads as "), card.reads_as), _unplayed_text(card)]


def _unplayed_text(card: Card) -> Content:
    """It is easy to change the text of a card and to forget its logic."""
    printed = " ".join(card.texts).strip()
    if not (card.logic and printed):
        return None
    played = set(re.findall(r"\d+", f"{card.logic} {card.reads_as}"))
    lacking = [each for each in dict.fromkeys(re.findall(r"\d+", printed)) if each not in played]
    rule = "The text is printed, but the logic is played."
    return (
        h("p.fault", f"⚠ Only the text says {listing(lacking)}. {rule}") if lacking else hint(rule)
    )


def replace_warning(path: Path, *, only_cards: bool) -> Html:
    """The question before a file, or just the cards in it, are replaced."""
    loss = (
        "Its cards would be replaced by these, and all else in it kept."
        if only_cards
        else "Replacing it loses all else in it, such as other columns and sheets."
    )
    warning = f"⚠ {path} already exists. {loss} To keep it, save under another name. "
    return h("p.fault", warning, action("Replace it", "save", data_replacing=path), role="alert")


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
        line = [
            h("span.swatch", style=f"background:{suits.ink(card.kind)}"),
            h("span.grow.clip", card.name or "(no name)"),
            h("b.fault", "⚠ fault") if key in faults else _state(entry),
            h("span.copies", f"×{card.count}"),
        ]
        current = key == draft.chosen
        yield h(
            "li", action(line, "pick", "row", data_card=key, aria_current=current), data_key=key
        )


def _state(entry: DraftCard) -> Html:
    card = entry.card
    if entry.unread:
        return h("span.fault" if card.count else "span.hint", "unread")
    change = "" if card == entry.original else "changed" if entry.original else "new"
    return h("span.hint", h("i", (change or card.kind) if card.simulated else "manual"))
