"""The bot `learned+search`."""

from functools import cache
from typing import Any

from workbench.bots.base import Bot
from workbench.bots.learning.bot import LearnedBot, policy_hook
from workbench.bots.search.lookahead import LookaheadBot
from workbench.bots.search.racing import RaceParameters, race
from workbench.engine.backend.compiling import Addressed, compile_hook
from workbench.engine.model.moves import Moves
from workbench.engine.model.records import address_of, blank
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import BaseState

DEFAULT_BUDGET = 1000  # most decisions take far fewer


class LearnedSearch(LookaheadBot):
    """A search that `guide` steers. That is a learned bot, or one that has yet to be trained."""

    def __init__(self, guide: Bot, budget: int | str = DEFAULT_BUDGET) -> None:
        super().__init__(budget)
        self.guide = guide
        self.name = f"{guide.name}+search" + f":{self.budget}" * (self.budget != DEFAULT_BUDGET)
        self._parameters: dict[Setup, RaceParameters] = {}

    def is_trained(self, setup: Setup) -> bool:
        return self.guide.is_trained(setup)

    def trained(self, setup: Setup, threads: int | None = None) -> "LearnedSearch":
        guide = self.guide.trained(setup, threads)
        return self if guide is self.guide else LearnedSearch(guide, self.budget)

    def check_game(self, setup: Setup) -> None:
        self.guide.check_game(setup)

    def remarks(self, setup: Setup) -> list[str]:
        return self.guide.remarks(setup)

    def install(self, setup: Setup, state: BaseState, seat: int) -> None:
        assert isinstance(self.guide, LearnedBot), "a line-up trains its bots before they play"
        parameters = self._parameters.setdefault(setup, blank(RaceParameters))
        parameters.budget, parameters.policy = self.budget, policy_hook().address
        parameters.network = address_of(self.guide.network(setup))
        state.code.bots[seat], state.code.parameters[seat] = _hook().address, address_of(parameters)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LearnedSearch) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash(self.__reduce__())

    def __reduce__(self) -> tuple[Any, ...]:
        return LearnedSearch, (self.guide, self.budget)

    def __repr__(self) -> str:
        return f"<{self.name}>"


@cache
def _hook() -> Addressed:
    return compile_hook(race, BaseState, Moves, allocates=True)
