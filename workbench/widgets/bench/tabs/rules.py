"""The rules and their switches: changing them from here on, or replaying the history under them."""

from collections.abc import Mapping
from typing import Any

from workbench.engine.model.switches import Choice, Flag, Number, Rule, Switch
from workbench.errors import WorkbenchError
from workbench.formats.files import yaml_reader
from workbench.markup import Content, Html, h, join
from workbench.ui.controls import field, hint, select, submit
from workbench.ui.phrases import rule_paragraph, switch_text
from workbench.widgets.bench.fragments import side_by_side
from workbench.widgets.bench.sections.base import Section, action


class RulesTab(Section):
    name = "rules"

    def draw(self) -> Content:
        game = self.table.position.setup.game
        switched = {switch.rule for switch in game.switches}
        fixed = [self._rule(rule) for rule in game.rules if rule.id not in switched]
        rules = [
            [self._rule(rule) for rule in game.rules if rule.id in switched],
            h("h4", "Rules without a switch"),
            fixed,
            hint(game.credit),
        ]
        buttons = h(
            "div.row",
            submit("Apply from here", self.apply, look="grow"),
            submit("Replay history", self.replay, look="grow"),
        )
        return h("form.fill", h("div.scroll", rules), buttons, data_key=game.name)

    def _rule(self, rule: Rule) -> Html:
        switches = [s for s in self.table.position.setup.game.switches if s.rule == rule.id]
        return h(
            "div.entry.stack",
            map(self._switch, switches),
            rule_paragraph(self.table.position.setup, rule.id),
        )

    def _switch(self, switch: Switch) -> Html:
        setup, name = self.table.position.setup, switch.name
        value = switch_text(setup.switches[name])
        if isinstance(switch, Choice | Flag):
            control = select(name, map(switch_text, switch.samples()), value, name=name)
        elif isinstance(switch, Number) and not switch.words:
            control = field(name, value, name=name, type="number", min=switch.low, max=switch.high)
        else:
            examples = ", ".join(map(switch_text, switch.samples()))
            control = field(name, value, name=name, size=14, title=f"For example: {examples}")
        changed = f" (default {switch_text(switch.default)})" if name in setup.chosen else ""
        caption = h("span.ask", h("b", name), changed, title=switch.help or None)
        return h("label.labelled", caption, control)

    def _changes(self, fields: Mapping[str, str]) -> dict[str, Any]:
        changes = {
            name: yaml_reader.parse(text).data if text.lstrip().startswith("{") else text
            for name, text in fields.items()
            if text != switch_text(self.table.rules[name])
        }
        if not changes:
            raise WorkbenchError("Change a switch first.")
        return changes

    @action
    def apply(self, /, **fields: str) -> None:
        self.table.edit.rules(**self._changes(fields))

    @action
    def replay(self, /, **fields: str) -> None:
        changes = self._changes(fields)
        replay = self.table.replay(changes)
        title = ", ".join(f"{name}: {switch_text(value)}" for name, value in changes.items())
        again = replay.table.node
        tables = None
        if replay.step is not None:
            moment = f"{'' if again.step == replay.step else 'before '}step {replay.step}"
            headings = f"As played, {moment}", f"Replayed, {moment}"
            tables = side_by_side(
                self.table.cursor.locate(again.step).position, again.position, headings
            )
        self.state.dialog = f"Replay with {title}", join(h("p", repr(replay)), tables)
