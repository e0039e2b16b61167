"""Telling whether a designer's rules and bots are still those that played an experiment's games."""

from collections.abc import Hashable, Iterable

from workbench.bots import Lineup
from workbench.bots.base import Bot
from workbench.engine.model.setup import Setup
from workbench.engine.plugins.custom import in_use
from workbench.engine.plugins.fingerprint import fingerprint, is_known
from workbench.engine.plugins.references import is_ours
from workbench.errors import WorkbenchError


def rules_digest(setup: Setup) -> str:
    """A fingerprint of the rules that a designer has added to a game."""
    return fingerprint([each.answer for each in in_use(setup.empty_state()).values()])


def game_digest(setup: Setup) -> str:
    """A fingerprint of those of the game's own functions that a designer wrote."""
    return fingerprint([None if is_ours(each) else each for each in setup.game.functions])


class Provenance:
    """The fingerprints from before the first game, and a trace of each game of a Python bot.

    A bot may keep notes, which change its fingerprint, so its games are known by their moves.
    """

    def __init__(self, lineup: Lineup) -> None:
        self._lineup = lineup
        self._rules, self._bots = self._rules_now(), self._bots_now()
        self._traces: dict[Hashable, int] = {}

    def record(self, traces: Iterable[tuple[Hashable, int]]) -> None:
        if self._lineup.calls_python:
            self._traces.update(traces)

    def check_before(self, game: Hashable) -> None:
        """Refuse to play `game` again if it could turn out to be another."""
        for before, now in zip(self._rules, self._rules_now(), strict=True):
            _need_unchanged("A rule", before, now)
        if game not in self._traces:
            _need_unchanged("A bot", self._bots, self._bots_now())

    def check_after(self, game: Hashable, trace: int) -> None:
        if self._traces.get(game, trace) != trace:
            raise _refusal("A bot makes different moves than it did")

    def _bots_now(self) -> str:
        """A line-up keeps its learned bots, and those never change."""
        return fingerprint([spec for spec in self._lineup.given if not isinstance(spec, Bot)])

    def _rules_now(self) -> tuple[str, str]:
        return rules_digest(self._lineup.setup), game_digest(self._lineup.setup)


def _need_unchanged(what: str, before: str, now: str) -> None:
    if not is_known(before):
        raise _refusal(f"{what} reads something, such as a file, that may not be as it was")
    if before != now:
        raise _refusal(f"{what} in Python, or a value that it reads, is not as it was")


def _refusal(cause: str) -> WorkbenchError:
    return WorkbenchError(
        f"{cause} when this game was played, so replaying it could give a different game."
        " Run the experiment again."
    )
