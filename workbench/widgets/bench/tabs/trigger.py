"""Firing any card or ability: choose it, choose its targets, see what would change, and fire."""

from workbench.engine.model.declarations import Trigger
from workbench.engine.model.setup import Setup
from workbench.engine.play.position import Transition
from workbench.history.differences import differences
from workbench.markup import Content, h
from workbench.ui.controls import button, call, checkbox, hint, labelled, select
from workbench.ui.move_builder import MoveBuilder
from workbench.widgets.bench.fragments import change_table
from workbench.widgets.bench.sections.base import action, anytime
from workbench.widgets.bench.sections.chooser import BenchChooser
from workbench.widgets.bench.state import BenchState, PendingTrigger


def _card_text(setup: Setup, trigger: Trigger) -> str:
    lines = setup.cards[trigger.face].paragraphs
    return lines[trigger.option].text if trigger.option < len(lines) else ""


class TriggerTab(BenchChooser):
    name = "trigger"

    def __init__(self, state: BenchState) -> None:
        super().__init__(state)
        self._player, self._pay = "", True

    @property
    def _seat(self) -> int:
        players = self.table.players
        mover = self.table.position.to_move or 0
        return players.index(self._player) if self._player in players else mover

    @property
    def allowed(self) -> bool:
        return super().allowed and self.table.position.unknown is None

    def draw(self) -> Content:
        if (trigger := self.state.trigger) is None:
            return self._menu()
        title = f"{trigger.name} for {self.table.players[trigger.seat]}"
        key = None if self.state.builder.before else "Escape"  # else it goes back one choice
        heading = h(
            "div.row", h("b.grow.ask", title), button("Cancel", self.cancel, aria_keyshortcuts=key)
        )
        if outcome := self.state.preview:
            return [heading, self._preview(outcome)]
        return [heading, h("div.scroll", self.draw_options())]

    def _menu(self) -> Content:
        setup, players = self.table.position.setup, self.table.players
        if not self.table.triggers():
            return hint(f"{setup.game.title} has no cards or abilities to trigger.")
        who = select("For player", players, players[self._seat], data_do=call(self.set_player))
        pay = checkbox("waive costs", not self._pay, data_do=call(self.waive))
        texts = {trigger.name: _card_text(setup, trigger) for trigger in setup.game.triggers(setup)}
        rows = [
            [button(name, self.start, name), hint(texts[name])] for name in self.table.triggers()
        ]
        return [
            h("div.labelled", labelled("For", who), pay),
            hint("The player need not hold the card."),
            h("div.scroll", h("div.triggers", rows), data_key="triggers"),
        ]

    def _preview(self, outcome: Transition) -> Content:
        builder = self.state.builder
        changes = differences(self.table.position, outcome.position)
        page = [
            h("p", builder.moves[0]),
            h("div", (hint(str(event)) for event in outcome.events)),
            change_table(changes, ("now", "after")),
        ]
        back = button("Back", self.back, aria_keyshortcuts="Escape") if builder.before else None
        fire = button("Fire", self.fire, look="primary.grow")
        return [h("div.scroll", page, data_key="preview"), h("div.row", back, fire)]

    @anytime
    def set_player(self, player: str) -> None:
        self._player = player

    @anytime
    def waive(self, waived: bool) -> None:
        self._pay = not waived

    @action
    def start(self, name: str) -> None:
        moves = tuple(self.table.trigger_options(name, self._seat, pay=self._pay))
        self.state.trigger = PendingTrigger(name, self._seat, self._pay)
        self.state.builder = MoveBuilder(moves, begun=True)

    @anytime
    def cancel(self) -> None:
        self.state.drop_choices()

    @action
    def fire(self) -> None:
        if trigger := self.state.trigger:
            self.table.trigger(self.state.builder.moves[0], trigger.seat, pay=trigger.pay)
