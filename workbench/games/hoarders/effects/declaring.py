"""How a kind of effect is declared, and the checks on a declaration."""

import inspect
import re
from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.enums import Flow, Subject, Target
from workbench.games.hoarders.model.state import State
from workbench.kit import Move, rule

_REQUIRED = ("phrases", "targets", "event", "act", "worth")
_OPTIONAL = ("flow", "countable")


class Wording(NamedTuple):
    """One way to write an effect. `text.scanner.Phrase` explains `shown` and `pattern`."""

    shown: str
    pattern: str
    subject: Subject


class Context(NamedTuple):
    """An effect on a card, as it applies to one of its subjects."""

    actor: int  # the seat whose card it is
    seat: int  # the subject
    amount: int  # after any "for each"; at least 1
    colour: int  # as printed or as chosen, or NONE
    source: int  # the id of the card; NONE when its worth is asked
    event: int  # that of the declaration
    slot: int  # which of the designer's effects, if it is one


class EffectKind:
    """Subclass this to add an effect to card text, to the rules, to the log and to `greedy`.

    `act` and `worth` are rule functions, and are called once for each subject. Their `move`
    holds the choices that `targets` and `flow` ask for.
    """

    phrases: ClassVar[tuple[Wording, ...]]
    targets: ClassVar[int]  # the `Target` bits that a move must name
    event: ClassVar[int]  # the one that reports it
    flow: ClassVar[Flow] = Flow.NOTHING
    countable: ClassVar[bool] = False  # "for each" may multiply its amount

    number: ClassVar[int]  # its index in `EFFECT_KINDS`
    _declared: ClassVar[list[type["EffectKind"]]] = []
    _collected: ClassVar[bool] = False

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        """Carry out the effect, as far as it still can be."""
        raise NotImplementedError

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        """What the effect would be worth to the mover, in the unit of `effects.worth`."""
        raise NotImplementedError

    def __init_subclass__(cls) -> None:
        faults = [*_part_faults(cls)] or [*_phrase_faults(cls)]
        if EffectKind._collected and not faults:
            faults = ["It must be in a module that effects.kinds imports."]
        if faults:
            raise TypeError(f"Cannot declare the effect {cls.__name__}. {' '.join(faults)}")
        rule(cls.act)
        rule(cls.worth)
        cls.number = len(cls._declared)
        cls._declared.append(cls)

    @staticmethod
    def collect() -> tuple[type["EffectKind"], ...]:
        """All kinds so far. A later one could not be reached, so it is refused from now on."""
        EffectKind._collected = True
        return tuple(EffectKind._declared)


def _part_faults(kind: type[EffectKind]) -> Iterator[str]:
    parts = {name: part for name, part in vars(kind).items() if not name.startswith("_")}
    yield from (f"It needs `{name}`." for name in _REQUIRED if name not in parts)
    yield from (
        f"`{name}` is no part of one." for name in parts if name not in _REQUIRED + _OPTIONAL
    )
    for name in ("act", "worth"):
        if name in parts and not _is_rule_function(parts[name]):
            yield f"`{name}` must be a static method of (state, context, move)."


def _is_rule_function(part: object) -> bool:
    return isinstance(part, staticmethod) and len(inspect.signature(part).parameters) == 3


def _phrase_faults(kind: type[EffectKind]) -> Iterator[str]:
    if kind.flow == Flow.UNKNOWN:  # the designer brings its phrases and events
        return
    if not kind.phrases:
        yield "It needs a phrase."
    if kind.event not in range(len(events.KINDS)):
        yield "`event` must come from events.KINDS."
    for shown, pattern, subject in kind.phrases:
        if re.search("TOKENS|COLOUR", pattern) and kind.flow == Flow.NOTHING:
            yield f'"{shown}" names tokens, so it needs a `flow`.'
        if kind.targets & Target.SEAT and subject != Subject.TARGET:
            yield f'The target of "{shown}" is named with a player, so its subject must be TARGET.'
