"""The base class of the sections in which a move or a trigger is put together."""

from workbench.engine.model.cards import Card
from workbench.markup import Content
from workbench.ui.move_chooser import MoveChooser
from workbench.widgets.bench.fragments import card_reading
from workbench.widgets.bench.sections.base import Section
from workbench.widgets.bench.state import BenchState


class BenchChooser(Section, MoveChooser[BenchState]):
    def describe(self, card: Card) -> Content:
        return card_reading(card)

    def question(self) -> Content:
        return None if self.state.trigger else super().question()
