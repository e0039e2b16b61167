"""One viewer's unfinished input at a table, and what a click on a card or a seat means."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from workbench.engine.model.move_text import LegalMove
from workbench.engine.play.position import Position
from workbench.markup import Content, Html, h
from workbench.names import whole_number
from workbench.ui.controls import Handler, button
from workbench.ui.move_builder import CardRef, MoveBuilder
from workbench.ui.phrases import rule_paragraph


@dataclass(frozen=True)
class Notice:
    """A message between the table and the choices."""

    content: Content
    failure: bool = False

    def draw(self, dismiss: Handler) -> Html:
        close = button("✕", dismiss, look="plain", aria_label="Dismiss", aria_keyshortcuts="Escape")
        role = "alert" if self.failure else "status"
        return h("div.toast", h("div", self.content), close, role=role)


class ViewerState(ABC):
    """`seat` is the player whose view is shown, or None for the designer's."""

    def __init__(self, seat: int | None) -> None:
        self.seat = seat
        self.message: Notice | None = None
        self.pile: int | None = None  # the place whose cards are spread out under the table
        self._builder: MoveBuilder | None = None

    @property
    @abstractmethod
    def position(self) -> Position:
        """What lies on the table."""

    @abstractmethod
    def legal_moves(self) -> Sequence[LegalMove]:
        """None unless the viewer may move, since they reveal the mover's cards."""

    @abstractmethod
    def make(self, move: LegalMove) -> None:
        """Play a move whose every choice has been made."""

    @abstractmethod
    def make_typed(self, text: str) -> None:
        """Play the move that `text` means, or raise the reason against it."""

    @abstractmethod
    def explain_card(self, card: CardRef) -> None:
        """Answer a click on a card that no move uses."""

    @property
    def mover(self) -> int | None:
        """The seat whose move is being put together."""
        return self.position.to_move

    @property
    def builder(self) -> MoveBuilder:
        if self._builder is None:
            self._builder = MoveBuilder(tuple(self.legal_moves()))
        return self._builder

    @builder.setter
    def builder(self, builder: MoveBuilder) -> None:
        self._builder = builder

    def choose(self, moves: Sequence[LegalMove], *cards: CardRef) -> None:
        """Keep only `moves`. A last one is played."""
        self.pile = None
        if len(moves) == 1:
            self.make(moves[0])
        else:
            self.builder = self.builder.narrowed(moves, *cards)

    def type_move(self, text: str) -> None:
        """A bare number stands for the one option that has that amount."""
        options, number = self.builder.options(), whole_number(text)
        meant = [one for one in options if one.amount and one.amount.value == number]
        if len(meant) == 1:
            self.choose(meant[0].moves)
        else:
            self.make_typed(text)

    def card_refs(self) -> list[CardRef]:
        """Every card, as the viewer sees it."""
        position, mover = self.position, self.mover
        zones = {place: position.cards(place, self.seat) for place in position.setup.places}
        own = {held.face for place, cards in zones.items() if place.seat == mover for held in cards}
        return [
            CardRef(place, index, held.face, place.seat != mover and held.face in own)
            for place, cards in zones.items()
            for index, held in enumerate(cards)
        ]

    def targets(self) -> str:
        """The keys of the cards and seats that a click could choose next."""
        builder = self.builder
        parts = builder.open_parts()
        free = [card for card in self.card_refs() if card not in builder.cards]
        if not builder.begun:  # other players' cards are raised once they are asked for
            free = [card for card in free if card.place.seat in (None, self.position.to_move)]
        cards = [card.key for card in free if any(map(card.makes, parts))]
        seats = {part.seat for part in parts if part.face is None} if builder.begun else set()
        return " ".join([*cards, *sorted(f"@{seat}" for seat in seats - {None})])

    def chosen(self) -> str:
        """The keys of the cards that have been clicked for this move."""
        return " ".join(card.key for card in self.builder.cards)

    def card_at(self, place: int, index: int | None) -> CardRef:
        """The card that was clicked, or else one that stands for its whole zone."""
        cards = (card for card in self.card_refs() if card.place.number == place)
        clicked = next((card for card in cards if card.index_ == index), None)
        return clicked or CardRef(self.position.setup.places[place], 0, None)

    def click_card(self, card: CardRef) -> None:
        builder = self.builder
        in_closed_pile = card.place.zone.stack and self.pile != card.place.number
        if in_closed_pile and self.seat is None and card.place.zone.seen_by == "nobody":
            card = card._replace(face=None)
        named = builder.naming(card)
        if card in builder.cards and len(named) > 1:
            self.builder = builder.start()
        elif named and (builder.begun or (in_closed_pile and named[0].parts[-1].zone)):
            self.choose(named, card)
        elif in_closed_pile or (card.place.zone.name == "out" and self.pile != card.place.number):
            self.pile = card.place.number
        elif named := builder.start().naming(card):
            self.builder, self.pile = builder.start().narrowed(named, card), None
        elif card.place.seat is not None and (targeting := builder.targeting(card.place.seat)):
            self.choose(targeting)
        elif card.face is not None:
            self.explain_card(card)

    def click_seat(self, seat: int) -> None:
        if targeting := self.builder.targeting(seat):
            self.choose(targeting)

    def say(self, *content: Content) -> None:
        self.message = Notice(content)

    def cited(self, rules: Sequence[str]) -> Content:
        return [rule_paragraph(self.position.setup, rule) for rule in rules]
