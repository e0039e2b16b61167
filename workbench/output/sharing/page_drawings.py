"""The drawings of a history's page, which share one copy of each card's art."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from workbench.engine.model.cards import Card
from workbench.history.tree import Node
from workbench.markup import Html
from workbench.output.sharing.page_history import PageHistory
from workbench.render.cards import art_folder, card_face, card_svg
from workbench.render.cards.shared_art import art_library, split_art
from workbench.render.table import table_svg
from workbench.tasks.progress import Progress

_FACE = re.compile(r' data-face="(\d+)"')
_ENLARGED_WIDTH = 240


class PageDrawings:
    """Cards and art are gathered from the tables as drawn, so a seat gets no unseen ones."""

    def __init__(self, history: PageHistory) -> None:
        self._history, self._game = history, history.nodes[0].position.setup.game
        self._art: dict[Html, None] = {}
        self._shown = defaultdict[int, set[tuple[Card, Path | None]]](set)  # by face

    def tables(self, shape: str, progress: Progress) -> Iterator[str]:
        for node in self._history.nodes:
            yield self.table(node, shape)
            progress.advance(1)

    def table(self, node: Node, shape: str) -> Html:
        position = node.position
        upright = (440, 130 + 130 * len(position.setup.names))
        width, height = upright if shape == "upright" else (880, 540)
        svg = table_svg(
            position,
            seat=self._history.seat,
            highlight=self._history.highlighted(node),
            problems=position.problems() if node.change.kind == "edit" else (),
            width=width,
            height=height,
            zoom="none",
        )
        cards, folder = position.setup.cards, art_folder(position.setup)
        for face in map(int, _FACE.findall(svg)):
            self._shown[face].add((cards[face], folder))
        return self._without_art(svg)

    def enlarged_cards(self) -> dict[int, Html]:
        """By its face, each card shown so far that has more to show than a small one can.

        A face that stands for another card after an edit is left out, so a tap shows only words.
        """
        faces = {
            number: card_face(card, self._game, folder)
            for number, shown in sorted(self._shown.items())
            if len(shown) == 1
            for card, folder in shown
        }
        return {
            number: self._without_art(card_svg(face, width=_ENLARGED_WIDTH))
            for number, face in faces.items()
            if face.art or face.flavour
        }

    def art(self) -> Html:
        """The art of all that has been drawn so far."""
        return art_library(self._art) if self._art else Html()

    def _without_art(self, svg: Html) -> Html:
        rest, art = split_art(svg)
        self._art.update(dict.fromkeys(art))
        return rest
