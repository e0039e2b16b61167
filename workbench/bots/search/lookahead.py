"""What all bots that search have in common."""

from workbench.bots.base import Bot, moves_record
from workbench.bots.basic import GreedyBot, RandomBot
from workbench.bots.faults import fault_at, fault_from
from workbench.engine.backend import installing
from workbench.engine.backend.primitives import call
from workbench.engine.ops.chance import bot_bits
from workbench.engine.play.position import Position
from workbench.engine.plugins.custom import CustomFault
from workbench.errors import RuleFault
from workbench.names import number_between
from workbench.tasks.progress import Progress

MAX_BUDGET = 1_000_000

_DIAGNOSTIC_GAMES = 10


class LookaheadBot(Bot):
    """Simulates ahead, within a `budget` for each decision. It steps by its compiled hook too."""

    def __init__(self, budget: int | str) -> None:
        self.budget = number_between("The budget of search", budget, 1, MAX_BUDGET)
        self._is_cross_checked = False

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
