"""For a game on paper: naming unknown cards, the misplays, and what the players thought."""

from workbench.engine.play.position import Position
from workbench.formats.playtest import RATINGS, Participant
from workbench.history.tree import Misplay
from workbench.markup import Content, Html, h
from workbench.ui.controls import button, call, field, hint, labelled, select, submit
from workbench.widgets.bench.sections.base import Section, action, anytime, typed


class PaperTab(Section):
    name = "paper"

    @property
    def allowed(self) -> bool:
        return super().allowed and self.table.position.unknown is not None

    def draw(self) -> Content:
        misplays = [h("li", self._misplay(each)) for each in self.table.misplays]
        return h(
            "div.scroll",
            h("h4", "Name a card"),
            self._naming(self.table.position),
            h("h4", "Misplays"),
            h("ol.list", misplays) if misplays else hint("None so far."),
            h("h4", "Feedback"),
            self._feedback(),
            data_key="paper",
        )

    def _naming(self, position: Position) -> Content:
        """The zone that has just got an unknown card comes first."""
        unknown = {
            place: {held.id for held in position.cards(place) if held.card is None}
            for place in position.setup.places
        }
        moved, places = self.table.cursor.moved, [place for place in unknown if unknown[place]]
        places.sort(key=lambda place: (not unknown[place] & moved, place.seat is None))
        if position.question or not places:
            return hint("Answer the question first." if position.question else "All are named.")
        cards = [card.name for card in position.setup.cards if card.count]
        return h(
            "form.stack",
            labelled(
                "An unknown card in", select("Zone", {p.name: p.label for p in places}, name="zone")
            ),
            labelled("is", select("Card", cards, name="card")),
            submit("Name it", self.name_card),
            data_key=self.state.revision,
        )

    def _misplay(self, misplay: Misplay) -> Html:
        text = [f"{misplay.step}. ", h("b", f"{misplay.player}: {misplay.move}. "), misplay.reason]
        return button(text, self.go, misplay.step, look="plain")

    def _feedback(self) -> Content:
        record = self.table.playtest_record
        said = dict(enumerate(record.players if record else ()))
        minutes = "" if record is None or record.minutes is None else f"{record.minutes:g}"
        length = field("Minutes", minutes, type="number", min=0, data_do=call(self.set_minutes))
        rows = (
            self._player(n, said.get(s, Participant(n))) for s, n in enumerate(self.table.players)
        )
        return [labelled("Length in minutes", length), rows]

    def _player(self, name: str, said: Participant) -> Html:
        ratings = {"": "no rating"} | {str(n): f"{n} of {RATINGS[-1]}" for n in RATINGS}
        rating = select(
            f"{name}'s rating", ratings, str(said.rating or ""), data_do=call(self.rate, name)
        )
        remarks = field(
            f"{name}'s remarks",
            said.remarks,
            placeholder="remarks",
            data_do=call(self.remark, name),
        )
        return h("div.row", h("b.clip", name), rating, remarks)

    @action
    def name_card(self, zone: str, card: str) -> None:
        self.table.edit.name(card, zone)

    @anytime
    def go(self, step: int) -> None:
        self.table.goto(step)

    @typed
    def set_minutes(self, minutes: str) -> None:
        self.table.feedback(minutes=minutes or None)

    @typed
    def rate(self, player: str, rating: str) -> None:
        self.table.feedback(ratings={player: rating or None})

    @typed
    def remark(self, player: str, remarks: str) -> None:
        self.table.feedback(remarks={player: remarks})
