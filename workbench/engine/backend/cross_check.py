"""Playing a few games in which each call of a designer's code is also made in plain Python.

This needs no list of the ways in which compiled code can go wrong or grow stale.
"""

from collections.abc import Mapping
from typing import Any

from workbench.engine.backend.game_hooks import Slot
from workbench.engine.backend.hooks import Hook, address_of_callback
from workbench.engine.backend.primitives import HOOK, call
from workbench.engine.model.moves import Moves
from workbench.engine.model.records import at_address, blank, clone, to_bytes
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import NONE, BaseState
from workbench.engine.ops.chance import below, bot_bits, game_seed

_FEWEST_GAMES, _MOST_GAMES = 4, 40
_ENOUGH_CALLS = 600  # games go on until there have been so many, since a rule may be seldom used
_MOST_CALLS = 500  # in one game
_MOST_MOVES = 2000  # in one game, which need not have an end


def find_disagreement(setup: Setup, hooks: Mapping[Slot, Hook], start: BaseState) -> Hook | None:
    """A designer's hook that gives another result than a second call in plain Python, if any does.

    Every other game begins at `start`, unless that is not dealt yet.
    """
    checker, undealt = _Checker(hooks), setup.undealt_state()
    is_dealt = to_bytes(start) != to_bytes(undealt)
    for game in range(_MOST_GAMES):
        if checker.culprit or (game >= _FEWEST_GAMES and checker.calls >= _ENOUGH_CALLS):
            break
        resumed = is_dealt and game % 2 == 0
        state = checker.installed(start if resumed else undealt)
        state.seed = game_seed(0, game)
        if not resumed:
            call(state.code.deal, state, state, state.seed)
        checker.play(state, len(setup.game.measures), greedy=game // 2 % 2 == 0)
    return checker.culprit


class _Checker:
    def __init__(self, hooks: Mapping[Slot, Hook]) -> None:
        self.calls = 0
        self.culprit: Hook | None = None
        self._hooks, self._moves = hooks, blank(Moves)
        self._interrupt: BaseException | None = None
        self._checking = {s: self._checked(hook) for s, hook in hooks.items() if hook.is_designers}

    def installed(self, start: BaseState) -> BaseState:
        state = clone(start)
        for slot, hook in self._hooks.items():
            checking = self._checking.get(slot)
            slot.write(state, address_of_callback(checking) if checking else hook.address)
        return state

    def play(self, state: BaseState, measures: int, greedy: bool) -> None:
        """A game in which both kinds of call fail just ends: the real games will report that."""
        code, moves, last_call = state.code, self._moves, self.calls + _MOST_CALLS
        gauges = [code.score_position, *code.measures[:measures]]
        for step in range(_MOST_MOVES):
            if state.ending != NONE or state.fault or self.calls >= last_call:
                break
            if not call(code.legal, state, moves, 0):
                break
            best = call(code.greedy, state, moves, bot_bits(state))
            index = best if greedy else below(bot_bits(state), moves.count)
            call(code.apply, state, moves.items[index], 0)
            call(gauges[step % len(gauges)], state, state, step // len(gauges) % state.seats)
        if self._interrupt:
            raise self._interrupt

    def _checked(self, hook: Hook) -> Any:
        def both(state_address: int, record_address: int, number: int) -> int:
            state: BaseState = at_address(hook.layout, state_address)
            try:
                if not state.fault:
                    return self._compare(
                        hook, state, at_address(hook.record, record_address), number
                    )
            except BaseException as interrupt:  # nothing may cross into compiled code
                self._interrupt, state.fault = interrupt, True
            return 0

        return HOOK(both)

    def _compare(self, hook: Hook, state: BaseState, record: Any, number: int) -> int:
        self.calls += 1
        other_state, other_record = clone(state), clone(record)
        expected = _interpreted(hook, other_state, other_record, number)
        if hook.cause:
            result = _interpreted(hook, state, record, number)
        else:
            result = call(hook.address, state, record, number)
        if _effects(hook, state, record, result) != _effects(
            hook, other_state, other_record, expected
        ):
            self.culprit, state.fault = hook, True
        return result


def _interpreted(hook: Hook, state: BaseState, record: Any, number: int) -> int:
    try:
        return hook.interpret(state, record, number)
    except Exception:
        state.fault = True
        return 0


def _effects(hook: Hook, state: BaseState, record: Any, result: int) -> object:
    if state.fault:
        return None
    listed = record.items[: record.count] if hook.record is Moves else ()
    return result, to_bytes(state), [to_bytes(move) for move in listed]
