"""The options of `search`, and the bot that plays by them."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from functools import cache
from typing import Any

from workbench.bots.search.evaluation import Prior, Value, greedy_prior, rollout_value
from workbench.bots.search.ismcts import Sampler, SearchParameters, search
from workbench.bots.search.lookahead import LookaheadBot
from workbench.bots.search.secrecy import secret_verbs_of
from workbench.engine.backend import calls
from workbench.engine.backend.compiling import (
    Addressed,
    allocating_rule,
    compile_hook,
    plain_reason,
)
from workbench.engine.model.moves import Moves
from workbench.engine.model.records import Record, address_of, blank
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import BaseState
from workbench.engine.plugins.fingerprint import fingerprint
from workbench.engine.plugins.freezing import Freezer, NotCompilable
from workbench.engine.plugins.inspection import refuse_outside_chance
from workbench.engine.plugins.references import is_ours
from workbench.errors import WorkbenchError
from workbench.text import listing

DEFAULT_BUDGET = 500

_Functions = tuple[Callable[..., Any], ...]
_frozen: dict[str, _Functions] = {}  # by fingerprint


@dataclass(frozen=True)
class Search:
    """A search of `budget` simulations a decision. The three functions are marked as rules.

    `sampler(world, hidden, moves, seed)` draws anew all that `hidden.seat` has not seen.
    `prior(world, moves, random_bits, probabilities)` writes a probability for each of `moves`.
    `value(world, moves, values)` writes a number from 0 to 1 for each seat, at a leaf where the
    game goes on. The sampler and the value may change `world`, and use `moves` as scratch space.
    All three reach the record `parameters` by `calls.parameters_of`, with any seat.
    """

    budget: int | str = DEFAULT_BUDGET
    _: KW_ONLY
    sampler: Sampler = calls.sample_world
    prior: Prior = greedy_prior
    value: Value = rollout_value
    parameters: Record | None = None
    name: str = ""


class SearchBot(LookaheadBot):
    """Plays by a `Search`. Without a name it is called after its budget and its own functions."""

    def __init__(self, options: Search) -> None:
        super().__init__(options.budget)
        self._options = options
        self._functions = options.sampler, options.prior, options.value
        self._parameters: dict[Setup, SearchParameters] = {}
        self.name = options.name or self._default_name()

    def _default_name(self) -> str:
        name = "search" if self.budget == DEFAULT_BUDGET else f"search:{self.budget}"
        defaults = Search.sampler, Search.prior, Search.value
        own = [function.__name__ for function in self._functions if function not in defaults]
        return f"{name} with {listing(own)}" if own else name

    def install(self, setup: Setup, state: BaseState, seat: int) -> None:
        parameters = self._parameters.setdefault(setup, blank(SearchParameters))
        parameters.budget, parameters.secret_verbs = self.budget, secret_verbs_of(setup.game)
        if self._options.parameters is not None:
            parameters.shared = address_of(self._options.parameters)
        state.code.bots[seat] = _hook(*_as_they_are_now(self._functions)).address
        state.code.parameters[seat] = address_of(parameters)


def _as_they_are_now(functions: _Functions) -> _Functions:
    """A designer's functions are frozen, since compiled code would keep the values that it read."""
    refuse_outside_chance(*functions)
    if plain_reason() or all(map(is_ours, functions)):
        return functions
    freezer = Freezer()
    try:
        copies = tuple(each if is_ours(each) else freezer.freeze(each) for each in functions)
    except NotCompilable as error:
        raise WorkbenchError(f"The functions of a search must be compiled, but {error}") from None
    if (digest := fingerprint(copies)) not in _frozen:
        for copy in freezer.take_new():
            allocating_rule(copy)
    return _frozen.setdefault(digest, copies)


@cache
def _hook(sampler: Sampler, prior: Prior, value: Value) -> Addressed:
    def body(state: BaseState, moves: Moves, random_bits: int) -> int:
        return search(state, moves, random_bits, sampler, prior, value)

    return compile_hook(allocating_rule(body), BaseState, Moves, allocates=True)
