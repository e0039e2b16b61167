"""Playing a few games in which each call of a designer's code is also made in plain Python.

This needs no list of the ways in which compiled code can go wrong or grow stale.
"""

from collections.abc import Mapping
from typing import Any

from workbench.engine.backend.compiling import Addressed, python_hook
from workbench.engine.backend.game_hooks import HookSlot
from workbench.engine.backend.hooks import Hook
from workbench.engine.backend.primitives import call
from workbench.engine.model.moves import Moves
from workbench.engine.model.records import blank, clone, to_bytes
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import NONE, BaseState
from workbench.engine.ops.chance import below, bot_bits, game_seed
from workbench.engine.ops.hidden_cards import DESIGNER, HiddenCards, determinize, list_hidden

_FEWEST_GAMES, _MOST_GAMES = 4, 40
_ENOUGH_CALLS = 600  # games go on until there have been so many, since a rule may be seldom used
_MOST_CALLS = 500  # in one game
_MOST_MOVES = 2000  # in one game, which need not have an end


def find_disagreement(
    setup: Setup, hooks: Mapping[HookSlot, Hook], start: BaseState
) -> Hook | None:
    """A designer's hook that gives another result than a second call in plain Python, if any does.

    Every other game begins at `start`, unless that is not dealt yet.
    """
    checker, undealt = _CrossChecker(hooks), setup.undealt_state()
    is_dealt = to_bytes(start) != to_bytes(undealt)
    for game in range(_MOST_GAMES):
        if checker.disagreeing or (game >= _FEWEST_GAMES and checker.calls >= _ENOUGH_CALLS):
            break
        resumed = is_dealt and game % 2 == 0
        state = checker.installed(start if resumed else undealt)
        state.seed = game_seed(0, game)
        if not resumed:
            call(state.code.deal, state, state, state.seed)
        checker.play(state, len(setup.game.measures), greedy=game // 2 % 2 == 0)
    return checker.disagreeing


class _CrossChecker:
    def __init__(self, hooks: Mapping[HookSlot, Hook]) -> None:
        self.calls = 0
        self.disagreeing: Hook | None = None
        self._hooks, self._moves = hooks, blank(Moves)
        self._interrupt: BaseException | None = None
        self._checking = {s: self._checked(hook) for s, hook in hooks.items() if hook.is_designers}

    def installed(self, start: BaseState) -> BaseState:
        """A copy of `start` in which each of the designer's hooks is checked."""
        state = clone(start)
        for slot, hook in self._hooks.items():
            slot.write(state, self._checking.get(slot, hook).address)
        return state

    def play(self, state: BaseState, measures: int, greedy: bool) -> None:
        """Play one game. If both kinds of call fail it just ends, as the real games report that."""
        code, moves, last_call = state.code, self._moves, self.calls + _MOST_CALLS
        scorers = [code.score_position, *code.measures[:measures]]
        for step in range(_MOST_MOVES):
            if state.ending != NONE or state.fault or self.calls >= last_call:
                break
            if code.resample:
                _resample_copy(state, DESIGNER + step % (state.seats + 1))
            if not call(code.legal, state, moves, 0):
                break
            best = call(code.greedy, state, moves, bot_bits(state))
            index = best if greedy else below(bot_bits(state), moves.count)
            call(code.apply, state, moves.items[index], 0)
            call(scorers[step % len(scorers)], state, state, step // len(scorers) % state.seats)
        if self._interrupt:
            raise self._interrupt

    def _checked(self, hook: Hook) -> Addressed:
        def both(state: BaseState, record: Any, number: int) -> int:
            try:
                return 0 if state.fault else self._compare(hook, state, record, number)
            except BaseException as interrupt:  # compiled code cannot pass it on
                self._interrupt = interrupt
                raise

        return python_hook(both, hook.layout, hook.record)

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
            self.disagreeing, state.fault = hook, True
        return result


def _resample_copy(state: BaseState, seat: int) -> None:
    world, hidden = clone(state), blank(HiddenCards)
    list_hidden(world, seat, hidden)
    determinize(world, hidden, bot_bits(state))
    call(world.code.resample, world, world, seat)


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
