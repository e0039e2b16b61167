"""A game's rules as machine code, and the calls by which kernels reach them."""

import contextlib
import threading
import time
import warnings
from collections.abc import Callable
from typing import Any

from workbench.engine.chance import below, bot_luck
from workbench.engine.compiling import Kernel, compile_hook, compiler, rule
from workbench.engine.custom import CustomRule, in_use
from workbench.engine.fallback import Callback, SlowRuleWarning
from workbench.engine.game import Game, Program
from workbench.engine.moves import Move, Moves
from workbench.engine.primitives import call, copy_bytes
from workbench.engine.records import blank
from workbench.engine.setup import Setup, make_setup
from workbench.engine.state import Common
from workbench.engine.turns import count_decision
from workbench.errors import RuleFault, WorkbenchError

Body = Callable[[Any, Any, int], int]

_machines: dict[Program[Any], "Machine"] = {}
_custom_hooks: dict[tuple[int, str], Any] = {}  # never dropped: a running game may hold an address
_building = threading.Lock()
_TIMED = 0.1  # seconds for which slow rules are measured


def greedy_bot(prefer: Callable[[Any, Move], int]) -> Callable[[Any, Moves, int], int]:
    """The bot that picks evenly among the moves that `prefer` scores highest."""

    def greedy(state: Any, moves: Moves, luck: int) -> int:
        best, ties = prefer(state, moves.items[0]), 1
        moves.best[0] = 0
        for index in range(1, moves.count):
            score = prefer(state, moves.items[index])
            if score > best:
                best, ties = score, 0
            if score == best:
                moves.best[ties] = index
                ties += 1
        return moves.best[below(luck, ties)]

    return greedy


def _dealing(deal: Callable[[Any], None]) -> Body:
    def body(state: Any, moves: Moves, seed: int) -> int:
        state.seed = seed
        deal(state)
        state.fired = 0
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


def _measuring(measure: Callable[[Any, int], int]) -> Body:
    return lambda state, _, seat: measure(state, seat)


class Machine:
    """One game's hooks. Switches and decks are data, so they all share it."""

    def __init__(self, game: Game[Any]) -> None:
        def hook(body: Body, record: type) -> Any:
            try:
                return compile_hook(body, game.layout, record)
            except OSError:
                raise
            except Exception as error:  # Numba's errors have no common base
                callback = Callback(body, game.layout, record, error)
                self.causes.append(callback.cause)
                return callback

        self.causes: list[str] = []  # why some hooks are interpreted
        program = game.program
        self._hooks = {
            "deal": hook(_dealing(program.deal), Common),
            "legal": hook(_listing(program.legal), Moves),
            "apply": hook(_applying(program.apply), Move),
            "greedy": hook(greedy_bot(program.prefer), Moves),
            "standing": hook(_measuring(program.standing), Common),
        }
        self._measures = [hook(_measuring(m.function), Common) for m in game.measures]

    def install(self, state: Common) -> None:
        for name, hook in self._hooks.items():
            setattr(state.code, name, hook.address)
        for index, hook in enumerate(self._measures):
            state.code.measures[index] = hook.address


def is_compiled(game: Game[Any]) -> bool:
    return game.program in _machines


def calls_python(setup: Setup) -> bool:
    """Whether some rule of this set-up has turned out not to compile."""
    machine = _machines.get(setup.game.program)
    hooks = (_custom_hooks.get((c.key, c.digest())) for c in in_use(setup.empty_state()).values())
    return bool(machine and machine.causes) or any(isinstance(h, Callback) for h in hooks)


def install(setup: Setup, state: Common) -> None:
    """Make `state` fit for kernels, compiling its rules first if need be. Bots come separately."""
    game, slow = setup.game, dict[str, str]()
    with _building:
        if game.program not in _machines:
            _machines[game.program] = Machine(game)
            if causes := _machines[game.program].causes:
                slow[game.title] = causes[0]
        _machines[game.program].install(state)
        for slot, custom in in_use(state).items():
            version = custom.key, custom.digest()
            if version not in _custom_hooks:
                hook = _custom_hooks[version] = _custom_hook(custom, game.layout)
                slow |= {custom.label: hook.cause} if isinstance(hook, Callback) else {}
            state.code.custom[slot] = _custom_hooks[version].address
    speed = _slowness(setup) if slow else ""
    for culprit, cause in slow.items():
        message = f"{culprit} cannot be compiled, so it runs as plain Python.{speed}"
        warnings.warn(f"{message}\nThe cause: {cause}", SlowRuleWarning, stacklevel=1)


def _custom_hook(custom: CustomRule, layout: type) -> Any:
    with compiler():
        from workbench.engine.custom_native import compile_rule  # it imports Numba

        try:
            return compile_rule(custom, layout)
        except Exception as error:
            return Callback(lambda state, _, q: custom.interpret(state, q), layout, Common, error)


def _slowness(setup: Setup) -> str:
    """A sentence with the measured speed, beside that of the game as it comes if that compiles."""
    with contextlib.suppress(WorkbenchError):  # the games that were asked for will report it
        speed = _moves_a_second(setup)
        if _machines[setup.game.program].causes:
            return f" It makes about {float(f'{speed:.2g}'):,.0f} moves a second."
        ratio = _moves_a_second(make_setup(setup.game, setup.names)) / speed
        return f" Games run about {float(f'{ratio:.2g}'):g} times slower than with built-in rules."
    return ""


def _moves_a_second(setup: Setup) -> float:
    start, state, moves = setup.boxed_state(), setup.boxed_state(), blank(Moves)
    install(setup, start)
    start.code.bots[:] = [start.code.greedy] * len(start.code.bots)
    _play_deals(start, state, moves, 0)
    games = 1
    while True:
        began = time.thread_time()
        decisions = _play_deals(start, state, moves, games)
        if (seconds := time.thread_time() - began) >= _TIMED:
            return max(decisions, 1) / seconds
        games *= 2


@rule
def _checked(state: Common, result: int) -> int:
    if state.fault:
        raise RuleFault("A rule or a bot raised an error.")
    return result


@rule
def copy_state(target: Common, source: Common) -> None:
    copy_bytes(target, source, source.bytes)


@rule
def deal(state: Common, seed: int) -> None:
    """Deal a copy of `Setup.boxed_state()`."""
    _checked(state, call(state.code.deal, state, state, seed))


@rule
def list_moves(state: Common, moves: Moves) -> int:
    """Fill `moves` for a game that is not over, and return their number."""
    if _checked(state, call(state.code.legal, state, moves, 0)) == 0:
        raise RuleFault("The game goes on, but no move is legal.")
    return moves.count


@rule
def choose(state: Common, moves: Moves) -> int:
    """The index of the move that the mover's bot picks. Bots are not asked about forced moves."""
    if moves.count == 1:
        return 0
    return _checked(state, call(state.code.bots[state.to_move], state, moves, bot_luck(state)))


@rule
def make_move(state: Common, move: Move) -> None:
    _checked(state, call(state.code.apply, state, move, 0))


@rule
def standing(state: Common, seat: int) -> int:
    return _checked(state, call(state.code.standing, state, state, seat))


@rule
def measure(state: Common, which: int, seat: int) -> int:
    return _checked(state, call(state.code.measures[which], state, state, seat))


@rule
def step(state: Common, moves: Moves) -> int:
    """Let the mover's bot make one move, and return its index in `moves`."""
    list_moves(state, moves)
    index = choose(state, moves)
    make_move(state, moves.items[index])
    return index


@rule
def play_out(state: Common, moves: Moves) -> None:
    while state.ending < 0:
        step(state, moves)


@Kernel
def _play_deals(start: Common, state: Common, moves: Moves, count: int) -> int:
    decisions = 0
    for seed in range(count):
        copy_state(state, start)
        deal(state, seed)
        play_out(state, moves)
        decisions += state.decisions
    return decisions
