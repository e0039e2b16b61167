"""Checking that a game's compiled rules do what its plain ones do."""

from workbench.conformance.require import require
from workbench.engine.backend import calls, installing
from workbench.engine.backend.compiling import Kernel
from workbench.engine.backend.primitives import wipe
from workbench.engine.model.move_text import LegalMove
from workbench.engine.model.moves import Move, Moves
from workbench.engine.model.records import blank, clone, from_bytes, to_bytes
from workbench.engine.model.state import BaseState
from workbench.engine.play.position import Position


@Kernel
def _list_and_move(state: BaseState, moves: Moves, move: Move) -> None:
    calls.list_legal(state, moves)
    calls.make_move(state, move)


@Kernel
def _deal(state: BaseState, seed: int) -> None:
    calls.deal(state, seed)


class CompiledTwin:
    """The same game, played by the compiled rules."""

    def __init__(self, dealt: Position) -> None:
        self._state, self._moves = dealt.setup.undealt_state(), blank(Moves)
        # The cross-check would mend a difference by running the rule as plain Python.
        installing.install(dealt.setup, self._state, cross_check=False)
        _deal(self._state, dealt.state.seed)
        self._compare(dealt)

    def follow(self, before: Position, move: LegalMove, after: Position) -> None:
        _list_and_move(self._state, self._moves, from_bytes(Move, move.code))
        listed = tuple(to_bytes(item) for item in self._moves.items[: self._moves.count])
        require(listed == before.codes(), "The compiled rules list other moves.")
        self._compare(after)

    def _compare(self, position: Position) -> None:
        state = clone(self._state)
        wipe(state.code)
        require(
            to_bytes(state) == to_bytes(position.state), "The compiled rules reach another state."
        )
