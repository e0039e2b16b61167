"""The tray under the table: the next choice of a move, an event's rule, or a row of cards."""

from collections.abc import Iterable
from functools import lru_cache

from workbench.engine.model.cards import Card
from workbench.engine.model.zones import Place
from workbench.render import wording
from workbench.render.cards import card_svg
from workbench.text import fold, plural
from workbench.widgets.bench.choosing import meaning_of
from workbench.widgets.bench.desk import Desk, Section, action, anytime
from workbench.widgets.bench.frame import LONGEST_RUN
from workbench.widgets.bench.pieces import problem_list, rule_paragraph, rule_sheet
from workbench.widgets.core.markup import (
    Content,
    Html,
    button,
    call,
    field,
    h,
    hint,
    select,
    submit,
)

_KEYED = 9  # choices that have a digit


@lru_cache(maxsize=512)
def _small(card: Card) -> Html:
    return Html(card_svg(card, width=44))


class Tray(Section):
    name = "tray"
    for_seats = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._search = self._kind = ""

    def draw(self) -> Content:
        desk = self.desk
        if desk.editing:
            lifted = ".".join("" if n is None else str(n) for n in desk.lifted or ())
            shown = self._palette() if desk.pile is None else self._pile()
            return h("div.editing", shown, data_chosen=lifted)
        chosen = " ".join(spot.key for spot in desk.choosing.spots)
        return h("div", self._playing(), data_targets=self._targets(), data_chosen=chosen)

    def _playing(self) -> Content:
        desk, table = self.desk, self.table
        if desk.pile is not None:
            return self._pile()
        if desk.preview:
            return h("b", "This is a preview. Nothing changes until you fire.")
        if desk.aim:
            return hint(f"Triggering {desk.aim.name}. Choose in the panel, or click the table.")
        if table.event and table.cursor.event_index is not None and not desk.choosing.begun:
            return self._event()
        if table.problems:
            listed = problem_list(table.problems) if desk.seat is None else None
            return [h("b", "This position cannot occur."), listed]
        if table.position.ending:
            over = h("b", f"{wording.headline(table.position)}.")
            return [over, rule_paragraph(table.position.setup, table.position.ending.rule)]
        if not desk.may_move:
            waiting = f"Let bots play until {table.players[desk.seat or 0]} is to move"
            go_on = button(waiting, self.wait_for_turn, look="move", aria_keyshortcuts="1")
            return [h("b", f"{wording.headline(table.position)}."), h("div.wrap", go_on)]
        typed = field("Type a move", name="text", placeholder="or type a move")
        form = h("form.row.typed", typed, submit("Play", self.play), data_clears=True)
        return self.choices(None if desk.choosing.begun else form)

    def choices(self, beside: Content = None) -> Content:
        """The question, and a button for each answer."""
        choosing = self.desk.choosing
        so_far = h("b", f"{choosing.opening} …") if choosing.opening else None
        heading: Content = [so_far, _gloss(choosing.meaning), " ", choosing.prompt or "Choose one."]
        if not choosing.begun:
            heading = "Click a raised card, or choose a move."
        back = button("Back", self.back, aria_keyshortcuts="Escape") if choosing.before else None
        buttons = [
            button(
                [
                    # A bare number, such as an ability's, means little by itself.
                    f"{choosing.opening} {text}" if text.split()[0].isdigit() else text,
                    None if choosing.meaning else _gloss(meaning_of(moves)),
                ],
                self.choose,
                text,
                look="move",
                aria_keyshortcuts=number if number <= _KEYED else None,
            )
            for number, (text, moves) in enumerate(choosing.options(), start=1)
        ]
        return [h("div.row", back, h("span.grow.ask", heading), beside), h("div.wrap", buttons)]

    def _targets(self) -> str:
        choosing = self.desk.choosing
        parts = choosing.open_parts()
        spots = [s for s in self.desk.spots() if s not in choosing.spots]
        if not choosing.begun:  # other players' cards are raised once they are asked for
            spots = [s for s in spots if s.place.seat in (None, self.table.position.to_move)]
        cards = [spot.key for spot in spots if any(map(spot.makes, parts))]
        seats = {part.seat for part in parts if part.face is None} if choosing.begun else set()
        return " ".join([*cards, *sorted(f"@{seat}" for seat in seats - {None})])

    def _event(self) -> Content:
        table, event = self.table, self.table.event
        assert event is not None
        count = f"Event {(table.cursor.event_index or 0) + 1} of {len(table.node.events)}"
        heading = h("b.grow.ask", event.told_to(self.desk.seat))
        source = button("Source", self.source) if event.source and self.desk.seat is None else None
        rule = rule_paragraph(table.position.setup, event.rule) if event.rule else None
        row = h("div.row", h("span.badge", count), heading, source, button("Play on", self.play_on))
        return [row, h("div.wrap", rule)]

    def _pile(self) -> Content:
        desk = self.desk
        place = desk.position.setup.places[desk.pile or 0]
        held = desk.position.cards(place, desk.seat)
        cards = [
            h(
                "span.card",
                _small(one.card),
                h("small", "pin") if one.pinned else None,
                data_index=index,
            )
            for index, one in enumerate(held)
            if one.card
        ]
        unseen = f" ({len(held) - len(cards)} not seen)" if len(cards) < len(held) else ""
        title = f"{plural(len(held), 'card')} in {place.label}, top first{unseen}"
        close = button("Close", self.close_pile, aria_keyshortcuts="Escape")
        return [h("div.row", h("b.grow.clip", title), close), _strip(cards, place)]

    def _palette(self) -> Content:
        setup, words = self.desk.position.setup, fold(self._search).split()
        kinds = {"": "all kinds"} | {kind: kind for kind in setup.kinds}
        kind = self._kind if self._kind in kinds else ""
        cards = [
            h("span.card", _small(card), data_face=face)
            for face, card in enumerate(setup.cards)
            if card.count and kind in ("", card.kind)
            if all(word in fold(f"{card.name} {card.short} {card.text}") for word in words)
        ]
        search = field(
            "Search cards",
            self._search,
            type="search",
            placeholder="Search cards",
            data_do=call(self.search),
        )
        advice = hint("Drag a card to any zone. Click a pile to open it.")
        row = h("div.row", search, select("Kind", kinds, kind, data_do=call(self.sift)), advice)
        return [row, _strip(cards or [hint("No card matches.")])]

    @action
    def choose(self, text: str) -> None:
        for option in self.desk.choosing.options():
            if option.text == text:
                self.desk.choose(option.moves)

    @action
    def back(self) -> None:
        self.desk.choosing = self.desk.choosing.before or self.desk.choosing

    @action
    def play(self, text: str) -> None:
        self.desk.need_own_move()
        self.table.play(text)

    @action
    def wait_for_turn(self) -> None:
        for _ in range(LONGEST_RUN):
            if self.table.position.to_move in (None, self.desk.seat) or self.table.problems:
                break
            self.table.step(bots=self.desk.bots)

    @action
    def play_on(self) -> None:
        self.table.cursor.arrive(self.table.node)

    @action
    def source(self) -> None:
        self.desk.sheet = rule_sheet(self.table.node, self.table.cursor.event_index or 0)

    @anytime
    def close_pile(self) -> None:
        self.desk.pile = None

    @anytime
    def search(self, text: str) -> None:
        self._search = text

    @anytime
    def sift(self, kind: str) -> None:
        self._kind = kind


def _gloss(meaning: str) -> Content:
    return h("span.hint", f" ({meaning})") if meaning else None


def _strip(cards: Iterable[Html], place: Place | None = None) -> Html:
    name = place.label if place else "Palette"
    number = place.number if place else None
    return h("div.strip.live", cards, tabindex=0, aria_label=name, data_place=number, data_key=name)
