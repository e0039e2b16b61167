"""The lab's form, which turns what is chosen into a call of one experiment."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import ipywidgets

from workbench import lab
from workbench.bots import BOT_NAMES
from workbench.engine.model.registry import all_games
from workbench.engine.model.setup import Setup
from workbench.engine.model.switches import Choice, Flag, Switch
from workbench.formats.files import yaml_reader
from workbench.history.watching import rename_players
from workbench.lab.cards.trials import weighable_trials
from workbench.lab.origins import Subject, origin_of, value_text
from workbench.lab.variants import usual_values
from workbench.names import whole_number
from workbench.render.wording import spaced
from workbench.sim.simulation import Origin
from workbench.table import Table
from workbench.text import fold
from workbench.widgets.core.forms import WIDE, detached_copy, set_options, split_list, text_field

EXPERIMENTS = {
    "Health report": "report",
    "Compare": "compare",
    "Sweep": "sweep",
    "Which rulings matter?": "rulings",
    "What is a card worth?": "card_worth",
    "What does strong play find?": "strong_play",
    "How early is a secret given away?": "secrecy",
    "List games": "simulate",
}
_SIZES = (100, 1_000, 10_000, 100_000, 1_000_000)
_WITHOUT_MEASURES = ("card_worth", "secrecy", "strong_play")
_NO_ABILITIES = False  # a choice of card that, like "", names none


@dataclass(frozen=True)
class ExperimentCall:
    """An experiment with its arguments. It prints as the line of Python that makes it."""

    name: str
    arguments: tuple[Any, ...]
    keywords: dict[str, Any]
    varies_bots: bool = False

    def __call__(self) -> Any:
        return getattr(lab, self.name)(*self.arguments, **self.keywords)

    def __str__(self) -> str:
        given = ["table" if isinstance(each, Table) else repr(each) for each in self.arguments]
        given += [f"{name}={value!r}" for name, value in self.keywords.items()]
        return f"wb.{self.name}({', '.join(given)})"


class LabForm(ipywidgets.VBox):  # type: ignore[misc]
    """`subject` is offered first, beside every game that the bench knows."""

    def __init__(self, subject: Subject | None, buttons: ipywidgets.Widget) -> None:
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
        self.values, self.measures = (
            text_field("Values", flex=WIDE),
            text_field("Measures", flex=WIDE),
        )
        self.deck = text_field("Another deck file", flex=WIDE)
        self.switches: dict[str, ipywidgets.Widget] = {}
        self._unchanged: dict[str, str] = {}
        self._rules = _row()
        shared = self.start, self.experiment, self.players, self.bots, self.games, self.seed
        own = self.setting, self.values, self.second, self.card, self.measures, buttons
        rules = ipywidgets.Accordion([self._rules], titles=["Rules and deck"])
        super().__init__([_row(*shared), _row(*own), rules])
        self.add_class("wb-lab-form")
        self._fill_menus(self._present_origin(), keep=False)
        self.start.observe(lambda _: self._fill_menus(self._present_origin(), keep=False), "value")
        for menu in (self.experiment, self.setting, self.second):
            menu.observe(lambda _: self._show_relevant_fields(), "value")
        self._bots_before = self.bots.value
        self.experiment.observe(self._suit_bots, "value")

    @property
    def subject(self) -> Any:
        return self._subjects[self.start.value]

    def follow(self) -> None:
        """Show the subject's present players, switches and cards, and keep what still fits."""
        old, origin = self._origin.setup, self._present_origin()
        if _shown_parts(origin.setup) != _shown_parts(old):
            self._fill_menus(origin, keep=origin.setup.game.name == old.game.name)
            self.measures.value = rename_players(self.measures.value, old.names, origin.setup.names)

    def call(self) -> ExperimentCall:
        """What the form asks for. It holds a copy of a table, which may change meanwhile."""
        self.follow()  # a file does not say when it changes
        name, subject = self.experiment.value, self.subject
        measures, card = split_list(self.measures.value), self.card.value
        keywords = {
            "cards": [card] if card and name == "card_worth" else None,
            "adaptive": not card and name == "card_worth",
            "facts" if name == "simulate" else "measures": name not in _WITHOUT_MEASURES
            and measures,
            "players": None if self._origin.position else self.players.value,
            "games": self.games.value,
            "bots": self.bots.value,
            "seed": self.seed.value,
            "rules": {name: _read(text) for name, text in self._edits().items()},
            "deck": self.deck.value.strip(),
        }
        given = {key: value for key, value in keywords.items() if value}
        if name == "card_worth" and card is _NO_ABILITIES:
            given["abilities"] = False
        subject = detached_copy(subject) if isinstance(subject, Table) else subject
        varies_bots = name == "compare" and self.setting.value == "bots"
        return ExperimentCall(name, (subject, *self._what_varies(name)), given, varies_bots)

    def _suit_bots(self, change: Any) -> None:
        """Strong play is measured against `greedy`, so it needs other bots while it is chosen."""
        if change.new == "strong_play":
            self._bots_before = self.bots.value
            if self.bots.value == "greedy":
                self.bots.value = "learned"
        elif change.old == "strong_play" and self.bots.value == "learned":
            self.bots.value = self._bots_before

    def _what_varies(self, name: str) -> list[Any]:
        setting, values = (
            self.setting.value,
            [_read(text) for text in split_list(self.values.value)],
        )
        if name == "compare":
            return [self._variants(setting, values) if values else setting]
        if name != "sweep":
            return []
        names = list(dict.fromkeys(filter(None, [setting, self.second.value])))
        return [{**dict.fromkeys(names), setting: values} if values else names]

    def _variants(self, setting: str, values: list[Any]) -> list[dict[str, Any]]:
        """The baseline is what the rest of the form shows."""
        control = self._controls().get(setting)
        baseline = {} if control is None else {setting: _read(str(control.value))}
        variants = ({setting: value} for value in values)
        return [baseline, *(each for each in variants if fold(str(each)) != fold(str(baseline)))]

    def _controls(self) -> dict[str, ipywidgets.Widget]:
        return {**self.switches, "players": self.players, "bots": self.bots}

    def _edits(self) -> dict[str, str]:
        texts = {name: control.value for name, control in self.switches.items()}
        return {name: text for name, text in texts.items() if text != self._unchanged[name]}

    def _present_origin(self) -> Origin:
        if isinstance(self.subject, Table):  # it may be over, or half edited, for the moment
            position = self.subject.position
            return Origin(position.setup, position)
        return origin_of(self.subject, None, None, None)

    def _fill_menus(self, origin: Origin, keep: bool) -> None:
        """Fill the menus for `origin`. With `keep`, the choices that were made stay."""
        self._origin, setup, game = origin, origin.setup, origin.setup.game
        self._fill_switches(self._edits() if keep else {})
        seats = len(setup.names)
        settings = [switch.name for switch in game.switches]
        settings += ["bots"] if origin.position else ["players", "bots"]
        settings += ["deck"] if game.deck else []
        named = [(spaced(name), name) for name in settings]
        menus: dict[ipywidgets.Dropdown, tuple[list[tuple[str, Any]], Any]] = {
            self.players: (
                [(str(n), n) for n in ([seats] if origin.position else game.seats)],
                seats,
            ),
            self.setting: (named, "bots" if origin.position else "players"),
            self.second: ([("nothing else", ""), *named], ""),
            self.card: (_card_options(setup), ""),
        }
        for menu, (options, usual) in menus.items():
            set_options(menu, options, menu.value if keep else usual, usual)
        if not keep:
            self.deck.value = self.values.value = ""
        self.measures.placeholder = f"rounds; winner == {setup.names[0]}"
        self._show_relevant_fields()

    def _fill_switches(self, edits: dict[str, str]) -> None:
        """An edit is dropped where the subject's own value has changed since."""
        setup, before = self._origin.setup, self._unchanged
        for control in self.switches.values():
            control.close()
        self._unchanged = {name: _written(value) for name, value in setup.switches.items()}
        kept = {n: text for n, text in edits.items() if before[n] == self._unchanged.get(n)}
        texts = self._unchanged | kept
        self.switches = {s.name: _control(s, texts[s.name]) for s in setup.game.switches}
        self._rules.children = [*self.switches.values(), *([self.deck] if setup.game.deck else [])]

    def _show_relevant_fields(self) -> None:
        name, setting = self.experiment.value, self.setting.value
        wanted = {
            self.setting: name in ("compare", "sweep"),
            self.values: name in ("compare", "sweep"),
            self.second: name == "sweep",
            self.card: name == "card_worth",
            self.measures: name not in _WITHOUT_MEASURES,
        }
        for control, shown in wanted.items():
            control.layout.display = None if shown else "none"
        controls = self._controls()
        for varied, control in controls.items():  # a sweep has no use for their values
            control.disabled = name == "sweep" and varied in (setting, self.second.value)
        usual = usual_values(self._origin, setting) if setting in controls else []
        self.values.placeholder = ", ".join(map(_written, usual))


def _card_options(setup: Setup) -> list[tuple[str, Any]]:
    trials = weighable_trials(setup)
    options: list[tuple[str, Any]] = [("every card", "")]
    if any(trial.kind == "ability" for trial in trials):
        options.append(("every card, no abilities", _NO_ABILITIES))
    return [*options, *((trial.name, trial.name) for trial in trials)]


def _shown_parts(setup: Setup) -> tuple[object, ...]:
    """All that the form shows of a set-up."""
    return setup.game.name, setup.names, dict(setup.switches), setup.cards


def _row(*controls: ipywidgets.Widget) -> ipywidgets.Box:
    return ipywidgets.Box(controls).add_class("wb-form")


def _menu(label: str, options: Any = (), **traits: Any) -> ipywidgets.Dropdown:
    return ipywidgets.Dropdown(description=label, options=options, **traits)


def _control(switch: Switch, text: str) -> ipywidgets.Widget:
    if isinstance(switch, Choice | Flag):
        options = dict.fromkeys([*map(_written, switch.samples()), text])
        control = _menu(spaced(switch.name), list(options))
    else:
        control = text_field(spaced(switch.name), width="96px")
    control.value, control.tooltip = text, f"{switch.help} ({switch.rule})"
    return control


def _written(value: object) -> str:
    """A value as `_read` takes it."""
    return json.dumps(dict(value)) if isinstance(value, Mapping) else value_text(value)


def _read(text: str) -> Any:
    if text.lstrip().startswith("{"):
        return yaml_reader.parse(text).data
    number = whole_number(text)
    return text if number is None else number
