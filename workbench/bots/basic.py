"""The bots `random` and `greedy`."""

from abc import abstractmethod
from functools import cache

from workbench.bots.base import Bot, moves_record
from workbench.engine.backend.compiling import Addressed, compile_hook, rule
from workbench.engine.model.moves import Moves
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import BaseState
from workbench.engine.ops.chance import below, bot_bits
from workbench.engine.play.position import Position


class _UniformBot(Bot):
    """Picks evenly among its candidates."""

    @property
    def is_quick(self) -> bool:
        return True

    @abstractmethod
    def candidates(self, setup: Setup, state: BaseState, moves: Moves) -> list[int]: ...

    def choose(self, position: Position) -> int:
        candidates = self.candidates(position.setup, position.state, moves_record(position))
        return candidates[below(bot_bits(position.state), len(candidates))]


class RandomBot(_UniformBot):
    """Picks evenly among the legal moves."""

    name = "random"

    def candidates(self, setup: Setup, state: BaseState, moves: Moves) -> list[int]:
        return list(range(moves.count))

    def install(self, setup: Setup, state: BaseState, seat: int) -> None:
        state.code.bots[seat] = _random_hook().address


class GreedyBot(_UniformBot):
    """Picks evenly among the moves that the game's `score_move` scores highest."""

    name = "greedy"

    def candidates(self, setup: Setup, state: BaseState, moves: Moves) -> list[int]:
        scores = [setup.game.program.score_move(state, move) for move in moves.items[: moves.count]]
        best = max(scores)
        return [index for index, score in enumerate(scores) if score == best]

    def install(self, setup: Setup, state: BaseState, seat: int) -> None:
        state.code.bots[seat] = state.code.greedy


@rule
def _random(state: BaseState, moves: Moves, random_bits: int) -> int:
    return below(random_bits, moves.count)


@cache
def _random_hook() -> Addressed:
    return compile_hook(_random, BaseState, Moves)
