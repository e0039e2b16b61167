"""The lab's form, which turns what is chosen into a call of one experiment."""

import json
from dataclasses import dataclass
from typing import Any

import ipywidgets

from workbench import lab
from workbench.api import Table
from workbench.bots import BOT_NAMES
from workbench.engine.setup import Setup
from workbench.engine.switches import Choice, Flag, Switch
from workbench.files import yaml_reader
from workbench.games import all_games
from workbench.lab.origins import Subject, origin_of, value_text
from workbench.lab.uses import uses_of
from workbench.render.wording import spaced
from workbench.spelling import whole_number

EXPERIMENTS = {
    "Health report": "report",
    "Compare": "compare",
    "Sweep": "sweep",
    "Which rulings matter?": "rulings",
    "What is a card worth?": "card_worth",
    "List games": "simulate",
}
_SIZES = (100, 1_000, 10_000, 100_000, 1_000_000)


@dataclass(frozen=True)
class Call:
    """An experiment with its arguments. It prints as the line of Python that makes it."""

    name: str
    arguments: tuple[Any, ...]
    keywords: dict[str, Any]

    def __call__(self) -> Any:
        return getattr(lab, self.name)(*self.arguments, **self.keywords)

    def __str__(self) -> str:
        given = ["table" if isinstance(each, Table) else repr(each) for each in self.arguments]
        given += [f"{name}={value!r}" for name, value in self.keywords.items()]
        return f"wb.{self.name}({', '.join(given)})"


class LabForm(ipywidgets.VBox):  # type: ignore[misc]
    """`subject` is offered first, beside every game that the bench knows."""

    def __init__(self, subject: Subject | None, button: ipywidgets.Button) -> None:
        self._subjects: dict[str, Any] = {game.title: game.name for game in all_games()}
        first = next(iter(self._subjects))
        if subject is not None:
            origin = origin_of(subject, None, None, None)
            first = "This position" if origin.position else origin.setup.game.title
            self._subjects[first] = subject
        self.start = _menu("Start from", list(self._subjects), value=first)
        self.experiment = _menu("Experiment", list(EXPERIMENTS.items()))
        self.players, self.bots = _menu("Players"), _menu("Bots", BOT_NAMES, value="greedy")
        self.games = _menu("Games", [("usual", 0), *((f"{n:,}", n) for n in _SIZES)])
        self.seed = ipywidgets.IntText(description="Seed", layout={"width": "70px"})
        self.setting, self.second, self.card = _menu("Vary"), _menu("And"), _menu("Card")
        self.values = _entry("Values (; between)", "the usual ones")
        self.measures, self.deck = _entry("Measures (; between)"), _entry("Deck file", "the usual")
        self.switches: dict[str, ipywidgets.Widget] = {}
        self._rules = _row()
        shared = self.start, self.experiment, self.players, self.bots, self.games, self.seed
        own = self.setting, self.values, self.second, self.card, self.measures, button
        rules = ipywidgets.Accordion([self._rules], titles=["Rules and deck"])
        super().__init__([_row(*shared), _row(*own), rules])
        self.start.observe(lambda _: self._offer(), "value")
        self.experiment.observe(lambda _: self._arrange(), "value")
        self._offer()

    def call(self) -> Call:
        """What the form asks for. It holds a copy of a table, which may change meanwhile."""
        name, subject = self.experiment.value, self._subjects[self.start.value]
        measures, card = _items(self.measures), self.card.value
        keywords = {
            "cards": [card] if card and name == "card_worth" else None,
            "facts" if name == "simulate" else "measures": name != "card_worth" and measures,
            "players": self.players.value,
            "games": self.games.value,
            "bots": self.bots.value,
            "seed": self.seed.value,
            "rules": self._changed_rules(),
            "deck": self.deck.value.strip(),
        }
        if isinstance(subject, Table):
            subject = Table(subject.position)
        given = {key: value for key, value in keywords.items() if value}
        return Call(name, (subject, *self._what_varies(name)), given)

    def _what_varies(self, name: str) -> list[Any]:
        setting, values = self.setting.value, [_read(text) for text in _items(self.values)]
        if name == "compare":
            return [[{setting: value} for value in values] or setting]
        if name != "sweep":
            return []
        names = list(dict.fromkeys(filter(None, [setting, self.second.value])))
        return [{**dict.fromkeys(names), setting: values} if values else names]

    def _changed_rules(self) -> dict[str, Any]:
        texts = {name: control.value for name, control in self.switches.items()}
        return {name: _read(text) for name, text in texts.items() if text != self._unchanged[name]}

    def _offer(self) -> None:
        """Fill the menus for the chosen start."""
        origin = origin_of(self._subjects[self.start.value], None, None, None)
        setup, game = origin.setup, origin.setup.game
        seats = len(setup.names)
        settings = [switch.name for switch in game.switches]
        settings += ["bots"] if origin.position else ["players", "bots"]
        settings += ["deck"] if game.deck else []
        named = [(spaced(name), name) for name in settings]
        cards = [(use.name, use.name) for use in uses_of(setup)]
        _fill(
            self.players, [(str(n), n) for n in ([seats] if origin.position else game.seats)], seats
        )
        _fill(self.setting, named, "bots" if origin.position else "players")
        _fill(self.second, [("nothing else", ""), *named], "")
        _fill(self.card, [("every card", ""), *cards], "")
        for control in self.switches.values():
            control.close()
        self.switches = {switch.name: _control(setup, switch) for switch in game.switches}
        self._unchanged = {name: control.value for name, control in self.switches.items()}
        self._rules.children = [*self.switches.values(), *([self.deck] if game.deck else [])]
        self.deck.value = self.values.value = ""
        self.measures.placeholder = f"such as: rounds; winner == {setup.names[0]}"
        self._arrange()

    def _arrange(self) -> None:
        name = self.experiment.value
        wanted = {
            self.setting: name in ("compare", "sweep"),
            self.values: name in ("compare", "sweep"),
            self.second: name == "sweep",
            self.card: name == "card_worth",
            self.measures: name != "card_worth",
        }
        for control, shown in wanted.items():
            control.layout.display = None if shown else "none"


def _row(*controls: ipywidgets.Widget) -> ipywidgets.Box:
    return ipywidgets.Box(controls).add_class("wb-form")


def _menu(label: str, options: Any = (), **traits: Any) -> ipywidgets.Dropdown:
    return ipywidgets.Dropdown(description=label, options=options, **traits)


def _entry(label: str, example: str = "") -> ipywidgets.Text:
    return ipywidgets.Text(description=label, placeholder=example, layout={"flex": "1 1 160px"})


def _fill(menu: ipywidgets.Dropdown, options: list[tuple[str, Any]], value: Any) -> None:
    menu.options = options
    menu.index = [each for _, each in options].index(value)


def _control(setup: Setup, switch: Switch) -> ipywidgets.Widget:
    value = setup.switches[switch.name]
    text = json.dumps(value) if isinstance(value, dict) else value_text(value)
    traits = {"value": text, "tooltip": f"{switch.help} ({switch.rule})"}
    if isinstance(switch, Choice | Flag):
        options = dict.fromkeys([*map(value_text, switch.samples()), text])
        return _menu(spaced(switch.name), list(options), **traits)
    return ipywidgets.Text(description=spaced(switch.name), layout={"width": "96px"}, **traits)


def _items(entry: ipywidgets.Text) -> list[str]:
    return [item.strip() for item in entry.value.split(";") if item.strip()]


def _read(text: str) -> Any:
    if text.lstrip().startswith("{"):
        return yaml_reader.parse(text).data
    number = whole_number(text)
    return text if number is None else number
