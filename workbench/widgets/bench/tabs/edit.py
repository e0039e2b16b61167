"""Setting up a position: players, counters, sealed moves, the turn and phase, and pins."""

from itertools import takewhile

from workbench.engine.model.counters import CardCounter, Counter, read_counter
from workbench.engine.play.position import CardView
from workbench.engine.query.facts import UNSEEN, counter_name
from workbench.markup import Content, Html, h
from workbench.render.wording import is_absent, spaced
from workbench.ui.controls import button, call, checkbox, field, hint, labelled, select
from workbench.widgets.bench.fragments import card_reading, problem_list
from workbench.widgets.bench.sections.base import Section, action, anytime, typed


class EditTab(Section):
    name = "edit"

    def draw(self) -> Content:
        dealing = h(
            "div.wrap",
            button("Clear table", self.clear),
            button("Deal the rest", self.deal_rest, title="Deal each empty zone at random"),
            button("New deal", self.redeal),
        )
        problems = problem_list(self.table.problems) if self.table.problems else None
        parts = dealing, self._seats(), self._sealed_moves(), self._turn_and_phase(), self._pins()
        return [h("div.scroll", parts, data_key="edit"), self._selected(), problems]

    def _counters(self, per_player: bool) -> list[Counter]:
        return [
            counter
            for counter in self.state.position.setup.game.all_counters
            if counter.per_player == per_player and counter.role != "internal"
            if not counter.derived
        ]

    def _number(self, fact: str, shown: object, low: int) -> Html:
        return field(fact, shown, type="number", min=low, data_do=call(self.set_number, fact))

    def _counter(self, counter: Counter, seat: int | None) -> Html:
        position = self.state.position
        fact = counter_name(position.setup, counter, seat)
        value = read_counter(position.state, counter, seat)
        shown = "" if is_absent(counter, value) else counter.written(value)
        if not position.shows(counter, seat, None):
            shown = UNSEEN if counter.words else ""
        if not counter.words:
            return self._number(fact, shown, counter.values[0])
        words = ("", *counter.words) if counter.default is None else counter.words
        words = (UNSEEN, *words) if shown == UNSEEN else words
        return select(fact, words, shown, data_do=call(self.set, fact))

    def _seats(self) -> Content:
        setup, counters = self.state.position.setup, self._counters(per_player=True)
        counts = {count: f"{count} players" for count in setup.game.seats}
        count = select("Players", counts, len(setup.names), data_do=call(self.seat_count))
        rows = [
            h(
                "tr",
                h("td", field(f"Name {seat + 1}", name, data_do=call(self.rename, seat))),
                (h("td", self._counter(counter, seat)) for counter in counters),
            )
            for seat, name in enumerate(setup.names)
        ]
        head = h("tr", h("td", count), (h("th", spaced(counter.name)) for counter in counters))
        return h("table.seats", head, rows)

    def _sealed_moves(self) -> Content:
        position = self.state.position
        if not position.phase.sealed or position.ending:
            return None
        moves = position.sealed()
        return [
            labelled(
                f"{name}'s sealed move",
                field(
                    f"{name}.sealed",
                    moves.get(seat) or "",
                    placeholder="none yet",
                    size=12,
                    data_do=call(self.set_sealed, name),
                ),
            )
            for seat, name in enumerate(position.setup.names)
        ]

    def _turn_and_phase(self) -> Content:
        position = self.state.position
        setup, state = position.setup, position.state
        menus = {
            "turn": (setup.names, setup.names[state.turn]),
            "phase": (setup.phase_of.names, position.phase.name),
        }
        if position.phase.shared and position.to_move is not None:
            menus["to_move"] = setup.names, setup.names[position.to_move]
        controls = {f: select(f, *menu, data_do=call(self.set, f)) for f, menu in menus.items()}
        controls["round"] = self._number("round", state.round, low=1)
        controls |= {c.name: self._counter(c, None) for c in self._counters(per_player=False)}
        return h("div.pair", (labelled(spaced(f), c) for f, c in controls.items()))

    def _pins(self) -> Content:
        position, fields = self.state.position, []
        for place in position.setup.places:
            if place.zone.seen_by == "nobody" and place.zone.stack:
                pins = len(list(takewhile(lambda held: held.pinned, position.cards(place))))
                do = call(self.pin, place.name)
                number = field(f"Pins on {place.name}", pins, type="number", min=0, data_do=do)
                fields.append(labelled(f"pin top of {place.name}", number))
        return fields

    def _selected(self) -> Content:
        """What can be done with the selected card. One from the palette has no marks."""
        if self.state.selected is None:
            return None
        (place, index), position = self.state.selected, self.state.position
        setup, boxes = position.setup, []
        if place is None:
            card = setup.cards[index]
        else:
            held = position.cards(setup.places[place])[index]
            if held.card is None:
                return hint("This card is unknown. Click a hidden zone to move it there.")
            card = held.card
            boxes = [
                checkbox(spaced(mark), mark in held.marks, data_do=call(self.mark, held.id, mark))
                for mark in setup.game.marks
            ]
            if setup.places[place].zone.seen_by == "everyone":
                boxes += (self._card_counter(held, counter) for counter in setup.card_counters)
        advice = h("span.grow.ask", h("b", card.name), ": click a zone to move it there.")
        cancel = button("Cancel", self.deselect, aria_keyshortcuts="Escape")
        return h(
            "div.selected.stack",
            h("div.row", advice, cancel),
            h("div.wrap", boxes) if boxes else None,
            card_reading(card),
        )

    def _card_counter(self, held: CardView, counter: CardCounter) -> Html:
        name, players = spaced(counter.name), self.state.position.setup.names
        value, do = (
            dict(held.counters).get(counter, 0),
            call(self.set_counter, held.id, counter.name),
        )
        if counter.role == "player":
            shown = counter.written(value, players) if value else ""
            return labelled(name, select(f"Card: {name}", ("", *players), shown, data_do=do))
        return labelled(name, field(f"Card: {name}", value, type="number", min=0, data_do=do))

    @anytime
    def deselect(self) -> None:
        self.state.selected = None

    @anytime
    def set(self, fact: str, value: str) -> None:
        self.table.edit.set(fact, value)

    @typed
    def set_number(self, fact: str, value: str) -> None:
        self.table.edit.set(fact, value)

    @typed
    def set_sealed(self, player: str, move: str) -> None:
        self.table.edit.set(f"{player}.sealed", move.strip() or None)

    @typed
    def pin(self, pile: str, count: int) -> None:
        self.table.edit.pin(pile, count)

    @action
    def mark(self, card: int, mark: str, on: bool) -> None:
        self.table.edit.mark(card, mark, on)

    @action
    def set_counter(self, card: int, counter: str, value: str) -> None:
        self.table.edit.counter(card, counter, value)

    @anytime
    def seat_count(self, count: str) -> None:
        self.table.edit.players(int(count))

    @typed
    def rename(self, seat: int, name: str) -> None:
        names = list(self.table.players)
        names[seat] = name
        self.table.edit.players(names)

    @anytime
    def clear(self) -> None:
        self.table.edit.clear()

    @anytime
    def deal_rest(self) -> None:
        self.table.edit.deal_rest()

    @anytime
    def redeal(self) -> None:
        self.table.edit.redeal()
