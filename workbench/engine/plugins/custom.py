"""Rules that a designer writes in Python, and the call by which a game reaches them.

A game that takes such rules has the field `custom_keys`, with a slot for each rule in use. A key
stands for a name, so the rule that runs is always the one last defined under that name.
"""

import hashlib
import sys
import traceback
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import auto
from types import FunctionType, SimpleNamespace
from typing import Annotated, Any, cast

from workbench.engine.backend.compiling import interpreted_only, rule
from workbench.engine.backend.primitives import call
from workbench.engine.model.records import Enum
from workbench.engine.model.state import MAX_CUSTOM_RULES, NONE, BaseState
from workbench.engine.ops.observer import Emitted, Observer, attach, observer_of
from workbench.engine.plugins import inspection
from workbench.engine.plugins.fingerprint import fingerprint
from workbench.errors import RuleFault
from workbench.text import fold, quote

Keys = Annotated[list[int], MAX_CUSTOM_RULES]

NOT_DEFINED = (
    "If it is written in Python, first run the cell that defines it, or name its file with"
    " --plugin."
)

_defined: dict[int, "CustomRule"] = {}


class Request(Enum):
    """What a rule is asked to do. Only `ACT` may change the game, and only the first two roll."""

    ACT = auto()
    SCORE = auto()
    ALLOWS = auto()
    WORTH = auto()


class CustomFault(RuleFault):
    """An error in a designer's rule. The message gives its line."""


@dataclass(frozen=True, eq=False)
class CustomRule:
    """A rule that a designer has added to a game.

    `functions` are the designer's, the main one first. `answer` calls them on behalf of the
    game: `answer(state, request, seat, target, amount, detail)` returns a whole number.
    """

    kind: str
    name: str
    functions: tuple[FunctionType, ...]
    answer: Callable[[Any, int, int, int, int, int], int]
    details: Any = None  # whatever else its game needs to know

    @property
    def key(self) -> int:
        digest = hashlib.sha256(f"{self.kind}:{fold(self.name)}".encode()).digest()
        return int.from_bytes(digest[:7]) + 1

    @property
    def label(self) -> str:
        return f"The {self.kind} {quote(self.name)}"

    def explain(self) -> str:
        """The docstring of its function, as sentences for a rule book."""
        words = " ".join((self.functions[0].__doc__ or "").split())
        if words:
            return words + "." * words[-1].isalnum()
        advice = "has no docstring, so the rule book cannot explain it. Give it one."
        warnings.warn(f"{self.label} {advice}", stacklevel=1)
        return "The designer has not written this rule down, so ask them how it goes."

    def digest(self) -> str:
        """A fingerprint of the code, and of every value that it reads from outside."""
        return fingerprint(self.answer)

    def interpret(self, state: BaseState, packed: int) -> int:
        """Run the rule as plain Python. An error becomes a `CustomFault`."""
        observer = observer_of(state)
        attach(state, observer and cast(Observer, _SourceObserver(observer, self)))
        try:
            return self.answer(state, *unpack(packed))
        except Exception as error:
            raise CustomFault(self._error_text(error)) from error
        finally:
            attach(state, observer)

    def is_defined_in(self, file: str) -> bool:
        return any(function.__code__.co_filename == file for function in self.functions)

    def _error_text(self, error: Exception) -> str:
        frames = [
            f for f in traceback.extract_tb(error.__traceback__) if self.is_defined_in(f.filename)
        ]
        code = self.functions[0].__code__
        place = (
            inspection.place(frames[-1].name, frames[-1].filename, frames[-1].lineno or 0)
            if frames
            else inspection.place(code.co_name, code.co_filename, inspection.last_line(code))
        )
        return f"{self.label} raised {type(error).__name__}: {error}\n{place}"


class _SourceObserver:
    """Passes everything on to an observer, with the designer's line as the source of each event."""

    def __init__(self, observer: Observer, custom: CustomRule) -> None:
        self._observer, self._custom = observer, custom

    def __getattr__(self, name: str) -> Any:
        return getattr(self._observer, name)

    def event(self, state: BaseState, emitted: Emitted, _: object) -> None:
        frame: Any = sys._getframe()
        while frame.f_code is not CustomRule.interpret.__code__:
            if self._custom.is_defined_in(frame.f_code.co_filename):
                break
            frame = frame.f_back
        else:  # the event reports what the function returned
            code = self._custom.functions[0].__code__
            frame = SimpleNamespace(f_code=code, f_lineno=inspection.last_line(code))
        self._observer.event(state, emitted, frame)


def define(custom: CustomRule) -> None:
    """Make `custom` known, in place of any earlier rule of its kind and name."""
    _defined[custom.key] = custom


def adopt(rules: Iterable[CustomRule]) -> None:
    """Define rules that came from another process, unless they are here already."""
    for custom in rules:
        if custom.key not in _defined or _defined[custom.key].digest() != custom.digest():
            define(custom)


def defined(kind: str) -> dict[str, CustomRule]:
    """The rules of one kind, by name."""
    return {custom.name: custom for custom in list(_defined.values()) if custom.kind == kind}


def in_use(state: BaseState) -> dict[int, CustomRule]:
    """The rules that this game uses, by slot."""
    keys = getattr(state, "custom_keys", ())[:]
    return {slot: _defined[key] for slot, key in enumerate(keys) if key}


@rule
def unpack(packed: int) -> tuple[int, int, int, int, int]:
    """The arguments of `ask`, which a hook is given as one number."""
    seat, target, detail = packed >> 4 & 15, packed >> 8 & 15, packed >> 12 & 15
    return packed & 15, seat, target + NONE, packed >> 16, detail + NONE


@interpreted_only
def _interpreted(state: Any, slot: int, packed: int) -> int | None:
    return _defined[state.custom_keys[slot]].interpret(state, packed)


@rule
def _or_hook(answer: int | None, state: BaseState, slot: int, packed: int) -> int:
    """In compiled code `answer` is always None."""
    if answer is not None:
        return answer
    return call(state.code.custom[slot], state, state, packed)


@rule
def ask(
    state: BaseState,
    slot: int,
    request: int,
    seat: int,
    target: int = NONE,
    amount: int = 0,
    detail: int = NONE,
) -> int:
    """Call the rule in `slot`. `target` is a seat, and `detail` is below 15."""
    packed = request | seat << 4 | (target - NONE) << 8 | (detail - NONE) << 12 | amount << 16
    return _or_hook(_interpreted(state, slot, packed), state, slot, packed)
