"""The table and rows of cards, as the script `cards.js` expects them."""

import re
from collections.abc import Iterable
from functools import lru_cache

from workbench.engine.model.cards import Card
from workbench.engine.model.setup import Setup
from workbench.engine.model.zones import Place
from workbench.markup import Html, h
from workbench.render.cards import art_folder, card_face, card_svg
from workbench.render.cards.shared_art import art_library, split_art

_HELP = "The table. Arrow keys go from card to card, and Enter picks one."
_HIDDEN_USE = re.compile(r"<use href(=[^>]* data-zoomed=)")


def clickable_table(svg: Html, look: str = "live") -> Html:
    """A table that was drawn with `zoom="scripted"`. Only a "live" one answers to clicks."""
    # A browser copies out even a hidden <use>, so the script links one as it zooms.
    unlinked = Html(_HIDDEN_USE.sub(r"<use data-href\1", str(svg)))  # Html would escape it
    return h(f"div.{look}", unlinked, tabindex=0, aria_label=_HELP)


@lru_cache(maxsize=512)
def small_card(card: Card, setup: Setup, width: int = 44) -> Html:
    return card_svg(card_face(card, setup.game, art_folder(setup)), width=width)


def card_strip(cards: Iterable[Html], place: Place | None = None) -> Html:
    name = place.label if place else "Palette"
    number = place.number if place else None
    return h("div.strip.live", cards, tabindex=0, aria_label=name, data_place=number, data_key=name)


class SentArt:
    """The card art that one browser has, so that each picture is sent only once."""

    def __init__(self) -> None:
        self._sent: set[Html] = set()

    def split(self, html: Html) -> tuple[str, str]:
        """`html` without its art, and a library of the pictures that are new, if there are any."""
        rest, art = split_art(html)
        unsent = [picture for picture in art if picture not in self._sent]
        self._sent.update(unsent)
        return str(rest), str(art_library(unsent)) if unsent else ""
