"""The parts of the card editor with which a designer works down the unread cards."""

import re

from workbench.engine.model.cards import MANUAL
from workbench.markup import Content, Html, h
from workbench.text import listing, plural
from workbench.widgets.card_editor.draft import DeckDraft, DraftCard
from workbench.widgets.card_editor.view import action

_MOST_COMPLETIONS = 8
_SENTENCE = re.compile(r"[^.!?\n]+")


def logic_parts(draft: DeckDraft) -> dict[str, Content]:
    if "logic" not in draft.fields:
        return {}
    unread, entry = draft.unread(), draft.entry
    others = [key for key in unread if key != draft.chosen]
    count = h("b.fault", plural(len(unread), "unread card")) if unread else "✓ No unread cards"
    had_unread = any(each.came_unread for each in draft.entries.values())
    return {
        "unread": count if unread or had_unread else None,
        "completions": _offers(entry, _completions(draft)),
        "logic": [
            action("Next unread", "next", "" if entry.unread else "primary") if others else None,
            *_shortcuts(entry),
        ],
    }


def _completions(draft: DeckDraft) -> list[str]:
    """An empty cell gets them only on a card that needs its logic."""
    entry = draft.entry
    typed = entry.cells["logic"]
    if (
        entry.card.logic == MANUAL
        or entry.card.kind not in draft.kinds
        or not (typed or entry.unread)
    ):
        return []
    offered = draft.game.complete_logic(entry.card, typed)
    return [text for text in offered if text != typed][:_MOST_COMPLETIONS]


def _offers(entry: DraftCard, completions: list[str]) -> list[Html]:
    """An offer of the card's own text says what it leaves out, as that may be a rule after all."""
    typed, offers = entry.cells["logic"], []
    printed, kept = _sentences("\n".join(entry.card.texts)), _sentences(next(iter(completions), ""))
    if not typed and kept and set(kept) < set(printed):
        dropped = listing(f'"{each}"' for each in printed if each not in kept)
        offers.append(_fill(f"Use the text without {dropped}", completions[0], "without"))
        completions = [text for text in completions if _sentences(text) != kept]
    return offers + [_fill(_ending(text, typed), text, "completion") for text in completions]


def _sentences(text: str) -> list[str]:
    return [each.strip() for each in _SENTENCE.findall(text) if each.strip()]


def _shortcuts(entry: DraftCard) -> list[Html]:
    card = entry.card
    if card.logic == MANUAL:
        return [_fill("Read it after all", "")]
    start = card.reads_as or "\n".join(card.texts)
    copy = [_fill("Copy to logic", start)] if start and not card.logic else []
    return [_fill("Mark as manual", MANUAL), *copy]


def _fill(label: str, logic: str, look: str = "") -> Html:
    """A button that puts `logic` in the logic cell."""
    return h(f"button.{look}", label, type="button", data_logic=logic)


def _ending(text: str, typed: str) -> str:
    """A completion, without the sentences that have been typed in full."""
    start = max(map(typed.rfind, ".|\n")) + 1
    return f"… {text[start:].strip()}" if start else text
