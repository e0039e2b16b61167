"""The hooks that a set-up needs: its game's, and one for each rule that a designer has added."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple

from workbench.engine.backend.hooks import Hook
from workbench.engine.backend.plain import Body
from workbench.engine.model.declarations import Measure, RuleFunctions
from workbench.engine.model.game import Game
from workbench.engine.model.moves import Move, Moves
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import BaseState
from workbench.engine.ops.chance import below
from workbench.engine.ops.events import clear_fired
from workbench.engine.ops.turns import count_decision
from workbench.engine.plugins.custom import CustomRule, in_use, unpack


class HookSlot(NamedTuple):
    """Where a hook's address goes: a field of `Code`, or one `entry` of it."""

    field: str
    entry: int | None = None

    def write(self, state: BaseState, address: int) -> None:
        if self.entry is None:
            setattr(state.code, self.field, address)
        else:
            getattr(state.code, self.field)[self.entry] = address


def hooks_of(setup: Setup) -> dict[HookSlot, Hook]:
    """The game's hooks, and one for each custom rule in use."""
    layout: Any = setup.game.layout
    custom = in_use(setup.empty_state()).items()
    added = {HookSlot("custom", slot): _custom_hook(each, layout) for slot, each in custom}
    return {**game_hooks(setup.game), **added}


def game_hooks(game: Game[Any]) -> Mapping[HookSlot, Hook]:
    """The hooks that all set-ups of a game share, since switches and decks are data."""
    layout: Any = game.layout
    return _game_hooks(game.title, layout, game.program, game.move_lister, tuple(game.measures))


@cache
def _game_hooks(
    title: str,
    layout: Any,
    program: RuleFunctions[Any],
    legal: Callable[[Any, Moves], None],
    measures: tuple[Measure[Any], ...],
) -> dict[HookSlot, Hook]:
    entries: dict[HookSlot, tuple[Callable[[Any], Body], Any, type]] = {
        HookSlot("deal"): (_dealing, program.deal, BaseState),
        HookSlot("legal"): (_listing, legal, Moves),
        HookSlot("apply"): (_applying, program.apply, Move),
        HookSlot("greedy"): (_choosing, program.score_move, Moves),
        HookSlot("score_position"): (_measuring, program.score_position, BaseState),
    }
    if program.resample:
        entries[HookSlot("resample")] = _resampling, program.resample, BaseState
    for index, measure in enumerate(measures):
        entries[HookSlot("measures", index)] = _measuring, measure.function, BaseState
    return {
        slot: Hook(title, wrap(function), (function,), layout, record)
        for slot, (wrap, function, record) in entries.items()
    }


@cache
def _custom_hook(custom: CustomRule, layout: Any) -> Hook:
    answer = custom.answer

    def body(state: Any, _: Any, packed: int) -> int:
        request, seat, target, amount, detail = unpack(packed)
        return answer(state, request, seat, target, amount, detail)

    return Hook(custom.label, body, custom.functions, layout, BaseState, is_custom=True)


def _choosing(score_move: Callable[[Any, Move], int]) -> Body:
    """The greedy bot, which picks evenly among the moves that `score_move` scores highest."""

    def greedy(state: Any, moves: Moves, random_bits: int) -> int:
        best, ties = score_move(state, moves.items[0]), 1
        moves.best[0], moves.scores[0] = 0, best
        for index in range(1, moves.count):
            moves.scores[index] = score = score_move(state, moves.items[index])
            if score > best:
                best, ties = score, 0
            if score == best:
                moves.best[ties] = index
                ties += 1
        return moves.best[below(random_bits, ties)]

    return greedy


def _dealing(deal: Callable[[Any], None]) -> Body:
    def body(state: Any, _: Any, seed: int) -> int:
        state.seed = seed
        deal(state)
        clear_fired(state)
        return 0

    return body


def _listing(legal: Callable[[Any, Moves], None]) -> Body:
    def body(state: Any, moves: Moves, _: int) -> int:
        moves.count = 0
        legal(state, moves)
        return moves.count

    return body


def _applying(apply: Callable[[Any, Move], None]) -> Body:
    def body(state: Any, move: Move, _: int) -> int:
        count_decision(state)
        apply(state, move)
        return 0

    return body


def _resampling(resample: Callable[[Any, int], None]) -> Body:
    def body(state: Any, _: Any, seat: int) -> int:
        resample(state, seat)
        return 0

    return body


def _measuring(measure: Callable[[Any, int], int]) -> Body:
    return lambda state, _, seat: measure(state, seat)
