"""How a kind of effect is declared, and the checks on a declaration."""

import inspect
import re
from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from workbench.games.hoarders.model import events
from workbench.games.hoarders.model.enums import Flow, Subject
from workbench.games.hoarders.model.instructions import Among
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.script import Amount
from workbench.kit import NONE, Move, rule

_REQUIRED = ("phrases", "targets", "event", "act", "worth")
_OPTIONAL = (
    "flow",
    "countable",
    "counts_moved",
    "guard",
    "subject_chooses",
    "answers",
    "borrows",
    "among",
    "needs_place",
)


class Wording(NamedTuple):
    """One way to write an effect. `text.patterns` explains `pattern`.

    `shown` is how a reading writes it, or is empty. Its blanks are N, KEPT, LEFT, TOKENS, CARDS,
    KINDS, PLAYERS, WHOSE, OWN and RECEIVER. The other fields hold where the pattern says nothing.
    """

    shown: str
    pattern: str
    subject: Subject = Subject.ANY
    amount: Amount = Amount()
    colour: int = NONE
    their_choice: bool = False


class Context(NamedTuple):
    """An effect on a card, as it applies to one of its subjects."""

    actor: int  # the seat whose card it is
    seat: int  # the subject
    amount: int  # after any "for each"; at least 1
    colour: int  # as printed or as chosen, or NONE
    source: int  # the id of the card; NONE if its worth is asked before it is played
    event: int  # that of the declaration
    slot: int  # which of the designer's effects, if it is one
    receiver: int  # of what is given, or below 0
    face: int  # the card that was chosen; NONE if its worth is asked before that
    option: int  # the chosen ability of that card; in a hand, 1 if it is among the later cards


class EffectKind:
    """Subclass this to add an effect to card text, to the rules, to the log and to `greedy`.

    `act` and `worth` are rule functions, and are called once for each subject, and for each colour
    or chosen card. Their `move` holds the tokens of a conversion or an exchange.
    """

    phrases: ClassVar[tuple[Wording, ...]]
    targets: ClassVar[int]  # the `Target` bits that must be chosen
    event: ClassVar[int]  # the one that reports it
    flow: ClassVar[Flow] = Flow.NOTHING
    countable: ClassVar[bool] = False  # "for each" may multiply its amount
    counts_moved: ClassVar[bool] = False  # it calls `count_moved`, so "that many" may follow it
    guard: ClassVar[int] = 0  # the `Protection` bits that stop it
    subject_chooses: ClassVar[bool] = False  # the card, whatever the text says
    answers: ClassVar[bool] = False  # it changes what is about to happen, so it needs a `When`
    borrows: ClassVar[bool] = False  # it runs another ability
    among: ClassVar[Among] = Among.ALL  # the cards that may be chosen
    needs_place: ClassVar[bool] = False  # its card must be one that stays in play

    number: ClassVar[int]  # its index in `EFFECT_KINDS`
    _declared: ClassVar[list[type["EffectKind"]]] = []
    _collected: ClassVar[bool] = False

    @staticmethod
    def act(state: State, context: Context, move: Move) -> None:
        """Carry out the effect, as far as it still can be."""
        raise NotImplementedError

    @staticmethod
    def worth(state: State, context: Context, move: Move) -> int:
        """Its worth to the mover, who need not be its player. `effects.worth` gives the unit."""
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
    if kind.event not in range(len(events.KINDS)):
        yield "`event` must come from events.KINDS."
    for wording in kind.phrases:
        if re.search("TOKENS|HUE", wording.pattern) and kind.flow == Flow.NOTHING:
            yield f'"{wording.shown}" names tokens, so it needs a `flow`.'
