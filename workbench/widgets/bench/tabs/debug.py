"""Why not, breakpoints and the watch list."""

from workbench.bots import BOT_NAMES
from workbench.engine.query.facts import facts_by_name
from workbench.markup import Content, Html, h
from workbench.ui.controls import Handler, button, call, field, labelled, select, submit
from workbench.widgets.bench.fragments import fact_text
from workbench.widgets.bench.sections.base import Section, action, anytime

_SIGNS = (">=", "==", "<=")


class DebugTab(Section):
    name = "debug"
    safe_for_seats = True

    def draw(self) -> Content:
        bots = select("Bots", BOT_NAMES, self.state.bots, data_do=call(self.set_bots))
        return h(
            "div.scroll",
            h("h4", "Watch"),
            self._watched(),
            self._breakpoints() if self.state.seat is None else None,
            h("h4", "Why not?"),
            _text_form("Move or card", "a move or a card", "Ask", self.why_not, clears=False),
            labelled("Bot move and Run use", bots),
            data_key="debug",
        )

    def _watched(self) -> Content:
        values = self.table.watched(self.state.seat)
        rows = [
            h("tr", h("th", fact), h("td", fact_text(value)), h("td.end", self._unwatch(fact)))
            for fact, value in values.items()
        ]
        facts = {"": "Watch a fact…"} | {
            n: n for n in facts_by_name(self.table.position.setup).names
        }
        return [h("table.watched", rows), select("Watch a fact", facts, data_do=call(self.watch))]

    def _unwatch(self, fact: str) -> Html:
        return button("✕", self.unwatch, fact, look="plain", aria_label=f"Stop watching {fact}")

    def _breakpoints(self) -> Content:
        setup = self.table.position.setup
        listed = [
            h(
                "div.row",
                h("b.grow.ask", text),
                button("✕", self.remove, text, look="plain", aria_label=f"Remove {text}"),
            )
            for text in self.table.breakpoints
        ]
        cited = {event.rule for event in setup.game.events}
        happenings = {
            "rule": [rule.id for rule in setup.game.rules if rule.id in cited],
            "card": [card.name for card in setup.cards if card.count],
            "event": [event.name for event in setup.game.events],
        }
        menus = [
            select(
                f"Break on {kind}",
                {"": f"on {kind}…"} | {f"{kind} {name}": name for name in names},
                data_do=call(self.add),
            )
            for kind, names in happenings.items()
        ]
        facts = facts_by_name(setup)
        numbers = [name for name in facts.names if facts[name].type in ("number", "zone")]
        comparing = h(
            "form.row.even",
            select("Fact", numbers, name="fact"),
            h("span", select("Comparison", _SIGNS, name="sign")),
            field("Number", 1, name="number", type="number", required=True),
            submit("Add", self.compare),
        )
        typed = _text_form("Condition", "or type a condition", "Set", self.add, clears=True)
        menu_row = h("div.row.even", menus)
        return [
            h("h4", "Breakpoints, which stop Run"),
            h("div", listed),
            menu_row,
            comparing,
            typed,
        ]

    @anytime
    def add(self, text: str) -> None:
        self.table.breakpoints.add(text)

    @anytime
    def compare(self, fact: str, sign: str, number: str) -> None:
        self.add(f"{fact} {sign} {number}")

    @anytime
    def remove(self, text: str) -> None:
        self.table.breakpoints.remove(text)

    @anytime
    def watch(self, fact: str) -> None:
        self.table.watch.add(fact)

    @anytime
    def unwatch(self, fact: str) -> None:
        """Stop watching a fact. If it came from `*.name`, stop for every player."""
        for_all = f"*.{fact.rpartition('.')[2]}"
        facts = facts_by_name(self.table.position.setup)
        for text in list(self.table.watch):
            if text == for_all or (text in facts and facts[text].name == fact):
                self.table.watch.remove(text)

    @action
    def why_not(self, text: str) -> None:
        self.state.need_own_move()
        self.state.explain(self.table.why_not(text))

    @anytime
    def set_bots(self, bots: str) -> None:
        self.state.trainer.prepare(self.table.position.setup, bots)
        self.state.bots = bots


def _text_form(label: str, example: str, verb: str, handler: Handler, *, clears: bool) -> Html:
    text = field(label, name="text", placeholder=example, required=True)
    return h("form.row", text, submit(verb, handler), data_clears=clears)
