"""The buttons with which a move or a trigger is put together."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import count, groupby
from typing import ClassVar, Generic, TypeVar

from workbench.engine.model.cards import Card
from workbench.errors import WorkbenchError
from workbench.markup import Content, Html, h
from workbench.names import whole_number
from workbench.text import plural
from workbench.ui.actions import action, anytime
from workbench.ui.controls import button, field, submit
from workbench.ui.drawing import card_strip, small_card
from workbench.ui.move_builder import MoveOption, meaning_of
from workbench.ui.phrases import question_in
from workbench.ui.viewer import ViewerState

State = TypeVar("State", bound=ViewerState)

_LAST_KEY = 9
_MOST_AMOUNT_BUTTONS = 41  # more amounts than these are typed


class MoveChooser(ABC, Generic[State]):
    """Asks for the next choice of a viewer's `MoveBuilder`."""

    state: State
    pile_card_width: ClassVar[int] = 44

    @abstractmethod
    def describe(self, card: Card) -> Content:
        """What is said of the card that was clicked first."""

    def question(self) -> Content:
        return question_in(self.state.position)

    def draw_move(self) -> Content:
        """The options, and until one is chosen a field for typing the whole move."""
        typed = field("Type a move", name="text", placeholder="or type a move", required=True)
        form = h("form.row.typed", typed, submit("Play", self.play), data_clears=True)
        return self.draw_options(None if self.state.builder.begun else form)

    def draw_pile(self) -> Content:
        state = self.state
        place = state.position.setup.places[state.pile or 0]
        held = state.position.cards(place, state.seat)
        cards = [
            h(
                "span.card",
                small_card(one.card, state.position.setup, self.pile_card_width),
                h("small", "pin") if one.pinned else None,
                data_index=index,
            )
            for index, one in enumerate(held)
            if one.card
        ]
        unseen = f" ({len(held) - len(cards)} not seen)" if len(cards) < len(held) else ""
        title = f"{plural(len(held), 'card')} in {place.label}, top first{unseen}"
        close = button("Close", self.close_pile, aria_keyshortcuts="Escape")
        return [h("div.row", h("b.grow.clip", title), close), card_strip(cards, place)]

    def draw_options(self, beside: Content = None) -> Content:
        """The question, and a button for each answer."""
        builder = self.state.builder
        so_far = h("b", f"{builder.opening} …") if builder.opening else None
        heading: Content = [so_far, _meaning(builder.meaning), " ", builder.prompt or "Choose one."]
        if not builder.begun:
            clickable = any(part.face is not None or part.zone for part in builder.open_parts())
            advice = "Click a raised card, or choose a move." if clickable else "Choose a move."
            asked = self.question()
            heading = [asked, " ", advice] if asked else advice
        back = button("Back", self.back, aria_keyshortcuts="Escape") if builder.before else None
        question = h("div.row", back, h("span.grow.ask", heading), beside)
        return [question, h("div.wrap", self._answers(builder.options())), self._reading()]

    def _reading(self) -> Content:
        face = self.state.builder.cards[0].face if self.state.builder.cards else None
        return None if face is None else self.describe(self.state.position.setup.cards[face])

    def _answers(self, options: Sequence[MoveOption]) -> Iterator[Html]:
        """Beside amounts no digit is a shortcut, or the key 1 could mean a bid of 0."""
        has_amounts = any(option.amount for option in options)
        keys = count(1)
        for form, group in groupby(options, lambda option: option.amount and option.amount.form):
            if form:
                yield self._amounts(form, list(group))
            else:
                yield from (self._button(one, None if has_amounts else next(keys)) for one in group)

    def _button(self, option: MoveOption, key: int | None) -> Html:
        builder, text = self.state.builder, option.text
        # A bare number, such as an ability's, means little by itself.
        label = f"{builder.opening} {text}" if text.split()[0].isdigit() else text
        meaning = None if builder.meaning else _meaning(meaning_of(option.moves))
        shortcut = key if key and key <= _LAST_KEY else None
        return button([label, meaning], self.choose, text, look="move", aria_keyshortcuts=shortcut)

    def _amounts(self, form: tuple[str, str], options: Sequence[MoveOption]) -> Html:
        """The words that the options share, around a key or a field for the number."""
        before, after = (h("b", words) if words else None for words in form)
        texts = {option.amount.value: option.text for option in options if option.amount}
        if len(texts) <= _MOST_AMOUNT_BUTTONS:
            keys = (
                button(str(value), self.choose, text, look="move.amount", aria_label=text)
                for value, text in texts.items()
            )
            return h("div.amounts", before, keys, after, role="group")
        low, high = min(texts), max(texts)
        number = field("Amount", name="amount", type="number", min=low, max=high, required=True)
        choose = submit("Choose", self.choose_amount, form, look="move")
        limits = h("span.hint", f"{low} to {high}")
        return h("form.amounts", before, number, after, choose, limits, data_clears=True)

    @action
    def choose(self, text: str) -> None:
        for option in self.state.builder.options():
            if option.text == text:
                self.state.choose(option.moves)

    @action
    def choose_amount(self, form: list[str], amount: str) -> None:
        wanted = whole_number(amount), tuple(form)
        option = next((one for one in self.state.builder.options() if one.amount == wanted), None)
        if option is None:
            raise WorkbenchError(f"The amount cannot be {amount} here.")
        self.state.choose(option.moves)

    @action
    def play(self, text: str) -> None:
        self.state.type_move(text)

    @anytime
    def close_pile(self) -> None:
        self.state.pile = None

    @action
    def back(self) -> None:
        self.state.builder = self.state.builder.before or self.state.builder


def _meaning(meaning: str) -> Content:
    return h("span.hint", f" ({meaning})") if meaning else None
