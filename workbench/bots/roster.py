"""The kinds of bot. Each can choose for a person who steps, and behind a hook for playouts."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cache
from typing import Any

from workbench.bots import search
from workbench.bots.view import SeatFacts, View, redact
from workbench.engine.backend import installing
from workbench.engine.backend.compiling import compile_hook, rule
from workbench.engine.backend.hooks import address_of_callback
from workbench.engine.backend.primitives import HOOK, call
from workbench.engine.model.move_text import LegalMove
from workbench.engine.model.moves import Move, Moves
from workbench.engine.model.records import at_address, blank, clone, from_bytes, to_bytes
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import BaseState
from workbench.engine.ops.chance import below, bot_bits
from workbench.engine.ops.outcomes import stalled_mask
from workbench.engine.play.position import Position
from workbench.engine.plugins.custom import CustomFault
from workbench.engine.query.facts import Facts
from workbench.errors import MoveError, RuleFault, WorkbenchError
from workbench.names import number_between, unknown
from workbench.tasks.progress import Progress
from workbench.tasks.stopping import stoppable
from workbench.text import fold, listing, quote

BotFunction = Callable[[View, list[LegalMove]], str]
BotSpec = str | BotFunction

BOT_NAMES = ("random", "greedy", "search")
_DIAGNOSTIC_GAMES = 10


class Bot(ABC):
    name: str

    @abstractmethod
    def choose(self, position: Position) -> int:
        """The index of its move, where there are several."""

    @abstractmethod
    def install(self, setup: Setup, state: BaseState, seat: int) -> None:
        """Take `seat` in a state that `installing.install` has readied."""

    def candidates(self, setup: Setup, state: BaseState, moves: Moves) -> list[int] | None:
        """The moves among which it picks evenly, or None if its choice cannot be counted."""
        return None


class _EvenBot(Bot):
    @abstractmethod
    def candidates(self, setup: Setup, state: BaseState, moves: Moves) -> list[int]: ...

    def choose(self, position: Position) -> int:
        candidates = self.candidates(position.setup, position.state, _listed(position))
        return candidates[below(bot_bits(position.state), len(candidates))]


class RandomBot(_EvenBot):
    name = "random"

    def candidates(self, setup: Setup, state: BaseState, moves: Moves) -> list[int]:
        return list(range(moves.count))

    def install(self, setup: Setup, state: BaseState, seat: int) -> None:
        state.code.bots[seat] = _random_hook().address


class GreedyBot(_EvenBot):
    name = "greedy"

    def candidates(self, setup: Setup, state: BaseState, moves: Moves) -> list[int]:
        scores = [setup.game.program.score_move(state, move) for move in moves.items[: moves.count]]
        best = max(scores)
        return [index for index, score in enumerate(scores) if score == best]

    def install(self, setup: Setup, state: BaseState, seat: int) -> None:
        state.code.bots[seat] = state.code.greedy


class SearchBot(Bot):
    def __init__(self, budget: int) -> None:
        self.name = "search" if budget == search.DEFAULT_BUDGET else f"search:{budget}"
        self._budget, self._checked = budget, False

    def install(self, setup: Setup, state: BaseState, seat: int) -> None:
        state.code.bots[seat] = search.hook(stalled_mask(setup.game)).address
        state.code.budgets[seat] = self._budget

    def choose(self, position: Position) -> int:
        state, moves = position.copy_state(), _listed(position)

        def think() -> int:
            installing.install(position.setup, state, cross_check=not self._checked)
            self._checked = True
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


def _fault_ahead(position: Position) -> RuleFault:
    """Compiled code keeps no error, so look for a designer's in a few interpreted games."""
    message = "A rule raised an error while search looked ahead."
    for seed in range(_DIAGNOSTIC_GAMES if position.setup.has_designers_code else 0):
        state = position.copy_state()
        state.seed, bot = seed, (GreedyBot, RandomBot)[seed % 2]()
        ahead = Position.of(position.setup, state)
        try:
            while codes := ahead.codes():
                ahead = ahead.after(ahead.spell(codes[bot.choose(ahead)])).position
        except CustomFault as error:
            return fault_at(ahead, f"{message} {error}")
        except Exception as error:
            return fault_from(ahead, "While search looked ahead, a rule", error)
    return fault_at(position, message)


class FunctionBot(Bot):
    """A designer's function. `faults` holds its errors, by the address of the game's state."""

    def __init__(self, function: BotFunction) -> None:
        self.name = getattr(function, "__name__", type(function).__name__).strip("<>")
        self.faults: dict[int, RuleFault] = {}
        self._function = function
        self._hooks: dict[Setup, Any] = {}

    def choose(self, position: Position) -> int:
        state = position.state
        return self._ask(position.setup, state, position.codes(), redact.interpreted)

    def install(self, setup: Setup, state: BaseState, seat: int) -> None:
        def answer(state_address: int, moves_address: int, _: int) -> int:
            live: BaseState = at_address(setup.game.layout, state_address)
            moves = at_address(Moves, moves_address)
            try:
                codes = tuple(to_bytes(move) for move in moves.items[: moves.count])
                return self._ask(setup, live, codes, redact)
            except BaseException as error:  # nothing may cross into compiled code
                self.faults[state_address] = (
                    error if isinstance(error, RuleFault) else self._blame(setup, live, error)
                )
                live.fault = True
                return 0

        redact(clone(state), seat)  # compiles it, which must not happen in the middle of a game
        hook = self._hooks.setdefault(setup, HOOK(answer))
        state.code.bots[seat] = address_of_callback(hook)

    def _ask(
        self,
        setup: Setup,
        state: BaseState,
        codes: tuple[bytes, ...],
        hide: Callable[[BaseState, int], None],
    ) -> int:
        seat, copy = state.to_move, clone(state)
        hide(copy, seat)
        redacted = Position.of(setup, copy)
        moves = [redacted.spell(code) for code in codes]
        facts = SeatFacts(redacted, seat, len(moves))
        view = View(setup.names[seat], seat, setup.names, facts, bot_bits(state))
        try:
            answer = stoppable(self._function, view, list(moves))
        except Exception as error:
            raise self._blame(setup, state, error) from error
        if isinstance(answer, str) and answer in moves:
            return list[str](moves).index(answer)
        return self._interpret(Position.of(setup, state), answer)

    def _interpret(self, position: Position, answer: object) -> int:
        """Read move text that is not spelt as in the list of moves."""
        cause = "A bot returns one of the moves that it is given."
        if isinstance(answer, str):
            try:
                return position.codes().index(position.read(answer).code)
            except MoveError as error:
                cause = str(error)
        raise fault_at(position, f"The bot {self.name} answered {quote(answer)}. {cause}")

    def _blame(self, setup: Setup, state: BaseState, error: BaseException) -> RuleFault:
        return fault_from(Position.of(setup, state), f"The bot {self.name}", error)


def make_bot(spec: object) -> Bot:
    """The bot for a name such as `search:2000`, or for a function."""
    if callable(spec):
        return FunctionBot(spec)
    if not isinstance(spec, str):
        raise WorkbenchError(
            f"A bot is {listing(BOT_NAMES, 'or')}, or a function of a view and the legal moves,"
            f" not {quote(spec)}."
        )
    name, colon, budget = (part.strip() for part in fold(spec).partition(":"))
    if name not in BOT_NAMES:
        raise WorkbenchError(unknown("bot", name, BOT_NAMES))
    if name == "search":
        asked = budget if colon else search.DEFAULT_BUDGET
        return SearchBot(number_between("The budget of search", asked, 1, search.MAX_BUDGET))
    if colon:
        raise WorkbenchError(f"Only search takes a budget, so {quote(spec)} is no bot.")
    return RandomBot() if name == "random" else GreedyBot()


def fault_at(position: Position, message: str) -> RuleFault:
    """An error that shows the position in which it arose."""
    facts = "\n".join(f"  {line}" for line in repr(Facts(position)).splitlines())
    return RuleFault(f"{message}\nThe position:\n{facts}")


def fault_from(position: Position, culprit: str, error: BaseException) -> RuleFault:
    fault = fault_at(position, f"{culprit} raised {type(error).__name__}: {error}")
    fault.__cause__ = error
    return fault


def _listed(position: Position) -> Moves:
    moves = blank(Moves)
    moves.count = len(position.codes())
    moves.items[: moves.count] = [from_bytes(Move, code) for code in position.codes()]
    return moves


@rule
def _random(state: BaseState, moves: Moves, random_bits: int) -> int:
    return below(random_bits, moves.count)


@cache
def _random_hook() -> Any:
    return compile_hook(_random, BaseState, Moves)
