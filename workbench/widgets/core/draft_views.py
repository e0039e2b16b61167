"""Drafts in words and pictures, for the bench and the card editor alike."""

from collections import Counter
from collections.abc import Callable
from datetime import date, datetime
from pathlib import Path

from workbench.markup import Content, Html, h
from workbench.render.svg import data_uri
from workbench.text import plural
from workbench.ui.controls import hint
from workbench.widgets.core.autosave import Autosave
from workbench.widgets.core.drafts import Draft

# Makes a button from its content, the name of the draft that it restores, and its look.
RestoreButton = Callable[[Content, str, str], Html]

_MOST_OFFERS = 3  # the others are among the recent work


def offer_buttons(autosave: Autosave, button: RestoreButton) -> list[Html]:
    """A button for each of the latest offers. Those of one size are told apart by their time."""
    offers = autosave.offers[:_MOST_OFFERS]
    sizes = Counter(draft.work.size for draft in offers)

    def label(draft: Draft) -> str:
        size = plural(draft.work.size, autosave.unit)
        when = f" from {_when(draft, '%H:%M:%S')}" if sizes[draft.work.size] > 1 else ""
        return "Restore it" if len(offers) == 1 else f"Restore {size}{when}"

    return [button(label(draft), draft.name, "primary") for draft in offers]


def recent_work(autosave: Autosave, most: int, button: RestoreButton, more: Html) -> Content:
    """The `most` latest drafts, and the button `more` if there are others."""
    drafts, damaged = autosave.recent()
    entries = [button(_entry(autosave, draft), draft.name, "recent") for draft in drafts[:most]]
    unread = f"{plural(len(damaged), 'file')} in {autosave.folder.path} cannot be read."
    return [
        entries or hint("Unsaved work is listed here."),
        h("div.wrap", more) if len(drafts) > most else None,
        hint(unread) if damaged else None,
    ]


def _entry(autosave: Autosave, draft: Draft) -> Content:
    work, svg = draft.work, autosave.folder.picture(draft)
    name = work.title or Path(work.path).name or work.game.title() or "Cards"
    here = " (this one)" if autosave.own and autosave.own.work == work else ""
    words = [
        h("b.clip", name, here),
        h("span.hint", f"{plural(work.size, autosave.unit)}, {_when(draft, '%H:%M')}"),
        h("span.hint.clip", Path(draft.notebook).name, title=draft.notebook),
    ]
    return [h("img", src=data_uri(svg), alt="") if svg else h("i"), h("span.grow", words)]


def _when(draft: Draft, clock: str) -> str:
    moment = datetime.fromtimestamp(draft.time)
    day = "today" if moment.date() == date.today() else f"{moment.day} {moment:%b %Y}"
    return f"{day} {moment.strftime(clock)}"
