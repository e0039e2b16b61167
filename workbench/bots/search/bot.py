"""The options of `search`, and the bot that plays by them."""

import math
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from functools import cache
from typing import Any

from workbench.bots.base import Bot, moves_record
from workbench.bots.basic import GreedyBot, RandomBot
from workbench.bots.faults import fault_at, fault_from
from workbench.bots.search.evaluation import Prior, Value, greedy_prior, rollout_value
from workbench.bots.search.ismcts import Sampler, SearchParameters, search
from workbench.bots.search.secrecy import secret_verbs_of
from workbench.engine.backend import calls, installing
from workbench.engine.backend.compiling import (
    Addressed,
    allocating_rule,
    compile_hook,
    plain_reason,
)
from workbench.engine.backend.primitives import call
from workbench.engine.model.moves import Moves
from workbench.engine.model.records import Record, address_of, blank
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import BaseState
from workbench.engine.ops.chance import bot_bits
from workbench.engine.play.position import Position
from workbench.engine.plugins.custom import CustomFault
from workbench.engine.plugins.fingerprint import fingerprint
from workbench.engine.plugins.freezing import Freezer, NotCompilable
from workbench.engine.plugins.inspection import refuse_outside_chance
from workbench.engine.plugins.references import is_ours
from workbench.errors import RuleFault, WorkbenchError
from workbench.names import number_between
from workbench.tasks.progress import Progress
from workbench.text import listing

DEFAULT_BUDGET = 500
MAX_BUDGET = 1_000_000

_DIAGNOSTIC_GAMES = 10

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
    A move whose prior is above `certainty` is made without a search.
    """

    budget: int | str = DEFAULT_BUDGET
    _: KW_ONLY
    sampler: Sampler = calls.sample_world
    prior: Prior = greedy_prior
    value: Value = rollout_value
    parameters: Record | None = None
    simulations_per_candidate: int = 40  # with fewer rollouts, luck would pick the survivors
    certainty: float = math.inf
    name: str = ""


class SearchBot(Bot):
    """Plays by a `Search`. Without a name it is called after its budget and its own functions."""

    def __init__(self, options: Search) -> None:
        self.budget = number_between("The budget of search", options.budget, 1, MAX_BUDGET)
        self._options, self._is_cross_checked = options, False
        self._functions = options.sampler, options.prior, options.value
        self._parameters: dict[Setup, SearchParameters] = {}
        self.name = options.name or self._default_name()

    def _default_name(self) -> str:
        name = "search" if self.budget == DEFAULT_BUDGET else f"search:{self.budget}"
        defaults = Search.sampler, Search.prior, Search.value
        own = [function.__name__ for function in self._functions if function not in defaults]
        return f"{name} with {listing(own)}" if own else name

    def shared_parameters(self, setup: Setup) -> Record | None:
        """The record that the sampler, the prior and the value read."""
        return self._options.parameters

    def install(self, setup: Setup, state: BaseState, seat: int) -> None:
        parameters = self._parameters.setdefault(setup, blank(SearchParameters))
        parameters.budget, parameters.secret_verbs = self.budget, secret_verbs_of(setup.game)
        parameters.simulations_per_candidate = max(1, self._options.simulations_per_candidate)
        parameters.certainty = self._options.certainty
        if (shared := self.shared_parameters(setup)) is not None:
            parameters.shared = address_of(shared)
        state.code.bots[seat] = _hook(*_as_they_are_now(self._functions)).address
        state.code.parameters[seat] = address_of(parameters)

    def choose(self, position: Position) -> int:
        state, moves = position.copy_state(), moves_record(position)

        def think() -> int:
            installing.install(position.setup, state, cross_check=not self._is_cross_checked)
            self._is_cross_checked = True
            self.install(position.setup, state, state.to_move)
            return call(state.code.bots[state.to_move], state, moves, bot_bits(state))

        with Progress("Searching") as progress:
            try:
                index = progress.run(think)
            finally:
                # A search that was interrupted stops when it sees the fault.
                failed, state.fault = state.fault, True
        if failed:
            raise _fault_ahead(position)
        return index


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


def _fault_ahead(position: Position) -> RuleFault:
    """A hook keeps no error, so look for a designer's in a few games in plain Python."""
    message = "A rule raised an error while search looked ahead."
    for seed in range(_DIAGNOSTIC_GAMES if position.setup.has_designers_code else 0):
        state = position.copy_state()
        state.seed, bot = seed, (GreedyBot, RandomBot)[seed % 2]()
        ahead = Position.of(position.setup, state)
        try:
            while codes := ahead.bot_codes():
                ahead = ahead.after(ahead.spell(codes[bot.choose(ahead)])).position
        except CustomFault as error:
            return fault_at(ahead, f"{message} {error}")
        except Exception as error:
            return fault_from(ahead, "While search looked ahead, a rule", error)
    return fault_at(position, message)
