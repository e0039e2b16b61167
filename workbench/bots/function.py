"""A bot that a designer writes as a Python function."""

from collections.abc import Callable

from workbench.bots.base import Bot
from workbench.bots.faults import fault_at, fault_from
from workbench.bots.view import SeatFacts, View, redact
from workbench.engine.backend.compiling import Addressed, python_hook
from workbench.engine.model.move_text import LegalMove
from workbench.engine.model.moves import Moves
from workbench.engine.model.records import address_of, clone, to_bytes
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import BaseState
from workbench.engine.ops.chance import bot_bits
from workbench.engine.play.position import Position
from workbench.errors import MoveError, RuleFault
from workbench.tasks.stopping import stoppable
from workbench.text import quote

BotFunction = Callable[[View, list[LegalMove]], str]


class FunctionBot(Bot):
    """Asks a designer's function. `faults` holds its errors, by the address of the game's state."""

    def __init__(self, function: BotFunction) -> None:
        self.name = getattr(function, "__name__", type(function).__name__).strip("<>")
        self.faults: dict[int, RuleFault] = {}
        self._function = function
        self._hooks: dict[Setup, Addressed] = {}

    def choose(self, position: Position) -> int:
        return self._ask(position.setup, position.state, position.bot_codes(), redact.interpreted)

    def install(self, setup: Setup, state: BaseState, seat: int) -> None:
        def answer(live: BaseState, moves: Moves, _: int) -> int:
            try:
                codes = tuple(to_bytes(move) for move in moves.items[: moves.count])
                return self._ask(setup, live, codes, redact)
            except BaseException as error:  # a hook reports only that it has failed
                self.faults[address_of(live)] = (
                    error if isinstance(error, RuleFault) else self._fault(setup, live, error)
                )
                raise

        redact(clone(state), seat)  # compiles it, which must not happen in the middle of a game
        hook = self._hooks.setdefault(setup, python_hook(answer, setup.game.layout, Moves))
        state.code.bots[seat] = hook.address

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
            raise self._fault(setup, state, error) from error
        if isinstance(answer, str) and answer in moves:
            return list[str](moves).index(answer)
        return self._read(Position.of(setup, state), answer)

    def _read(self, position: Position, answer: object) -> int:
        """Read move text that is not spelt as in the list of moves."""
        cause = "A bot returns one of the moves that it is given."
        if isinstance(answer, str):
            try:
                if (code := position.read(answer).code) in position.bot_codes():
                    return position.bot_codes().index(code)
                cause = "That card is manual, so no bot plays it."
            except MoveError as error:
                cause = str(error)
        raise fault_at(position, f"The bot {self.name} answered {quote(answer)}. {cause}")

    def _fault(self, setup: Setup, state: BaseState, error: BaseException) -> RuleFault:
        return fault_from(Position.of(setup, state), f"The bot {self.name}", error)
