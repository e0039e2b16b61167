"""The lab's button that has a second bot check the findings that are shown."""

import inspect
from collections.abc import Callable
from dataclasses import replace

import ipywidgets

from workbench import lab
from workbench.bots import BOT_NAMES
from workbench.render.results import Result
from workbench.widgets.core.forms import set_options
from workbench.widgets.lab.form import ExperimentCall


class SecondBotForm(ipywidgets.Box):  # type: ignore[misc]
    """`on_check` gets the call that was last offered, with the chosen second bot added."""

    def __init__(self, on_check: Callable[[ExperimentCall], None]) -> None:
        self._call: ExperimentCall | None = None
        self._on_check = on_check
        self.bot = ipywidgets.Dropdown(description="Second bot")
        self.button = ipywidgets.Button(
            description="Check findings",
            tooltip="Play the same deals with this bot, and mark the findings that hold",
        )
        self.button.on_click(lambda _: self._check())
        super().__init__([self.bot, self.button], layout={"display": "none"})
        self.add_class("wb-form")

    def offer(self, call: ExperimentCall, result: Result) -> None:
        """Show the button if a second bot can check `result`, which is that of `call`."""
        takes_one = "second_bot" in inspect.signature(getattr(lab, call.name)).parameters
        if result.attrs.get("interrupted"):  # check the games that were played, and no more
            call = replace(call, keywords=call.keywords | {"games": result.attrs["games"]})
        self._call = call if takes_one and not call.varies_bots else None
        self.layout.display = None if self._call else "none"
        others = [(name, name) for name in BOT_NAMES if name != call.keywords.get("bots")]
        set_options(self.bot, others, call.keywords.get("second_bot"), "learned", "greedy")

    def _check(self) -> None:
        if call := self._call:
            self._on_check(replace(call, keywords=call.keywords | {"second_bot": self.bot.value}))
