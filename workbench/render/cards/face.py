"""All that a card shows, on screen and on paper."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from workbench.engine.model.cards import Card, Paragraph
from workbench.engine.model.game import Game
from workbench.engine.model.setup import Setup
from workbench.render.cards.art import Art, UnusableArt, read_art
from workbench.render.icons import with_icons

Values = tuple[tuple[str, int | str], ...]  # the name of each printed column, with a card's value


@dataclass(frozen=True, eq=False)
class CardFace:
    """A card with its printed values and its art. `art_fault` says why the art is not shown.

    Its `cost`, `paragraphs` and `flavour` have icons for the tokens of `colours`.
    """

    card: Card
    values: Values = ()
    colours: tuple[str, ...] = ()
    art: Art | None = None
    art_fault: str = ""

    @cached_property
    def cost(self) -> str:
        return with_icons(self.cost_as_typed, self.colours)

    @cached_property
    def paragraphs(self) -> tuple[Paragraph, ...]:
        return tuple(
            Paragraph(with_icons(p.text, self.colours), p.italic) for p in self.paragraphs_as_typed
        )

    @cached_property
    def flavour(self) -> str:
        return with_icons(self.card.flavour, self.colours)

    @cached_property
    def value_labels(self) -> list[str]:
        """`points: 3` for each value."""
        return [f"{name.replace('_', ' ')}: {value}" for name, value in self.values]

    @cached_property
    def description(self) -> str:
        """The card's name and all its words as they were typed, on one line."""
        values = ", ".join(self.value_labels)
        name = f"{self.card.name} ({values})" if values else self.card.name
        parts = (self.cost_as_typed, *(p.text for p in self.paragraphs_as_typed), self.card.flavour)
        text = " | ".join(line for part in parts for line in part.split("\n") if line)
        return f"{name}: {text}" if text else name

    @property
    def cost_as_typed(self) -> str:
        return f"Cost: {self.card.cost}" if self.card.cost else ""

    @property
    def paragraphs_as_typed(self) -> list[Paragraph]:
        """The game's `lines`, or else the cells, if those lines say no more than the text."""
        card = self.card
        if card.lines in ((), (Paragraph(card.text),)):
            return list(map(Paragraph, card.texts))
        return [paragraph for paragraph in card.lines if paragraph.text]


_shared_face = lru_cache(maxsize=4096)(CardFace)  # drawings are cached by the identity of a face


def card_face(card: Card, game: Game[Any], folder: Path | None = None) -> CardFace:
    """The face of one of `game`'s cards. `folder` is its deck's, and holds its art."""
    cells = ((c.name, card.values.get(c.name, c.default)) for c in game.columns if c.printed)
    values = tuple((name, value) for name, value in cells if value is not None)
    try:
        art, fault = read_art(card.art, folder) if card.art else None, ""
    except UnusableArt as error:
        art, fault = None, str(error)
    return _shared_face(card, values, token_colours(game), art, fault)


def art_folder(setup: Setup) -> Path | None:
    return None if setup.deck is None else setup.deck.folder


@lru_cache(maxsize=16)
def token_colours(game: Game[Any]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(c.name for c in game.counters if c.role == "tokens"))
