"""Making a step once, with one set of guesses, and noting all that the real table would see."""

import contextlib
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from types import FrameType
from typing import Any, Literal, NamedTuple, cast

from workbench.engine.model.move_text import LegalMove
from workbench.engine.model.moves import Move
from workbench.engine.model.records import from_bytes
from workbench.engine.model.state import NONE, BaseState, Pile
from workbench.engine.ops.events import Event
from workbench.engine.ops.observer import Emitted, attach
from workbench.engine.ops.results import seats_in
from workbench.engine.ops.turns import count_decision
from workbench.engine.play.position import Position, require_declared
from workbench.engine.play.recorder import MoveRecorder
from workbench.engine.play.unknowns import NAMED, RECORD, Unknowns
from workbench.errors import WorkbenchError
from workbench.paper.guessing import Guess, Guesser, Variable, values_of
from workbench.paper.views import PublicView, view_of
from workbench.paper.world import Impossible, Placement, World

WHICH_CARD = " Which card is it?"  # follows the sentence of the event that shows the card

_MOST_SIGHTS = 10_000  # the rules may never finish a move that they did not allow
_MOVE = "move", 0  # the variable for a move that was not seen


class PossibleMove(NamedTuple):
    """A move, and the unknown cards that it needs."""

    move: LegalMove
    placements: tuple[Placement, ...] = ()


@dataclass(frozen=True)
class Action:
    """What is done in `position`: the one move of `candidates`, or else a `rule` such as the deal.

    An `unnamed` move is any of its candidates, and so is each move that a seat has `sealed` unseen.
    The move's text has `spoken` of some faces. `names` are those of the next hidden cards that come
    up, with None for one that stays unknown.
    """

    position: Position
    candidates: Sequence[PossibleMove] = ()
    rule: Callable[[Any], None] | None = None
    unnamed: bool = False
    spoken: frozenset[int] = frozenset()
    names: tuple[int | None, ...] = ()
    sealed: Mapping[int, Sequence[PossibleMove]] = field(default_factory=dict)
    is_deal: bool = False


class Sight(NamedTuple):
    """One thing that the real table sees.

    That is an event's sentence, a sentence on an unknown `card` that is shown, the `face` that the
    card turns out to have, or the `PublicView` at the `end` of the step.
    """

    kind: Literal["event", "card", "face", "end"]
    value: Any


class ShownCard(NamedTuple):
    """The card at which a trial has stopped."""

    question: str
    variable: Variable
    faces: list[int]


@dataclass(frozen=True)
class StepTrial:
    """It goes to the end of the step, or stops where a card is `shown` that has no name yet.

    `tested` are the seats whose cards one of the game's `single_card_tests` has read. If it `asks`,
    it ends at a decision for one of them, such as the chance to react.
    """

    sights: tuple[Sight, ...]
    events: tuple[Event, ...]
    view: PublicView
    shown: ShownCard | None
    guesses: Mapping[Variable, Guess]
    secrets: Mapping[int, int | None]
    unknown_sealed: frozenset[int]
    tested: frozenset[int | None]
    asks: bool
    state: bytes

    @property
    def sentences(self) -> list[str]:
        """Its events as everyone reads them."""
        return [sight.value for sight in self.sights if sight.kind == "event"]

    @property
    def values(self) -> dict[Variable, int]:
        return values_of(self.guesses)

    def position(self, world: World, unknown: Unknowns | None = None) -> Position:
        """Where it leads. By default the counters that it has not used are the unknown ones."""
        unused = frozenset(offset for offset, value in self.secrets.items() if value is None)
        state = from_bytes(world.setup.game.layout, self.state)
        return Position.of(world.setup, state, unknown or Unknowns(unused, self.unknown_sealed))


def run_trial(
    world: World,
    action: Action,
    guesser: Guesser,
    agreed: Sequence[Sight] = (),
    *,
    to_first_event: bool = False,
) -> StepTrial:
    """Raises `Impossible` unless the trial begins with the `agreed` sights."""
    world.reset(guesser, action.spoken, moving=True)
    recorder = _TrialRecorder(world, action, agreed, to_first_event)
    view = None
    with contextlib.suppress(_Stopped):
        view = recorder.run()
    phase = world.setup.game.phases[world.real.phase]
    return StepTrial(
        tuple(recorder.sights),
        tuple(recorder.events),
        view or view_of(world, mid_move=True),
        recorder.shown,
        world.guesses,
        world.secrets(),
        frozenset(world.unknown_sealed.intersection(seats_in(world.real.sealed_seats))),
        frozenset(world.tested),
        bool(view) and phase.shared and world.real.to_move in world.tested,
        world.finish(),
    )


def first_difference(trials: Sequence[StepTrial]) -> int:
    """The number of the first sight that is not the same in all."""
    columns = zip(*(trial.sights for trial in trials), strict=False)
    return next(number for number, column in enumerate(columns) if len(set(column)) > 1)


class _Stopped(Exception):
    """The trial goes no further."""


class _TrialRecorder(MoveRecorder):
    """Writes events as the record knows them, and takes all chance from guesses."""

    def __init__(
        self, world: World, action: Action, agreed: Sequence[Sight], to_first_event: bool
    ) -> None:
        super().__init__(world.setup)
        self.sights: list[Sight] = []
        self.shown: ShownCard | None = None
        self._world, self._action, self._agreed = world, action, agreed
        self._to_first_event, self._names_left = to_first_event, list(action.names)
        self._chose_unseen = action.unnamed  # whether any card may have left a hand
        self._left_unnamed: set[int] = set()

    def run(self) -> PublicView:
        world, state = self._world, self._world.state
        attach(state, self)
        world.read_sealed = self._guess_sealed
        if self._action.rule:
            self._action.rule(state)
        else:
            self._make_move(state)
        require_declared(world.setup, state)
        self._look(None)
        if self._names_left:
            raise Impossible
        view = view_of(world)
        self._see(Sight("end", view))
        return view

    def _make_move(self, state: BaseState) -> None:
        mover, is_named = state.to_move, not self._action.unnamed
        is_sealed = self._action.position.phase.sealed
        move = self._guess_move(_MOVE, self._action.candidates, is_named, combines=not is_sealed)
        if is_sealed and not is_named:
            self._world.unknown_sealed.add(mover)
        count_decision(state)
        self._setup.game.program.apply(state, move)
        if is_named:
            self.note_manual(state, move, mover)

    def _guess_move(
        self, variable: Variable, candidates: Sequence[PossibleMove], named: bool, combines: bool
    ) -> Move:
        chosen = candidates[self._world.guess(variable, variable, range(len(candidates)), combines)]
        self._world.place(chosen.placements, named=named)
        return from_bytes(Move, chosen.move.code)

    def _guess_sealed(self, seat: int) -> None:
        self._world.unknown_sealed.remove(seat)
        if seat not in self._world.unknown_before.sealed:  # it was sealed in this very step
            self._world.combine(_MOVE)
            return
        self._chose_unseen = True
        candidates = self._action.sealed[seat]
        move = self._guess_move(("sealed", seat), candidates, named=False, combines=True)
        self._world.real.sealed_moves[seat] = move

    def picked(self, state: BaseState, result: int, bound: int) -> int:
        if bound <= 0:
            return result
        self._chose_unseen |= bound > 1
        variable = "pick", state.rolls
        combines = not self._action.is_deal  # a deal picks each player's secrets by themselves
        return self._world.guess(variable, variable, range(bound), combines)

    def shuffled(self, state: BaseState, pile: Pile) -> None:
        self._world.shuffle(pile)

    def event(self, state: BaseState, emitted: Emitted, caller: FrameType) -> None:
        self._look(emitted)
        super().event(state, emitted, caller)
        self._see(Sight("event", self._public(emitted)))
        if self._to_first_event:
            raise _Stopped

    def _has_seen(self, state: BaseState, card: int, reader: int | None) -> bool:
        return card not in self._world.unknown and super()._has_seen(state, card, reader)

    def _public(self, emitted: Emitted) -> str:
        kind = self._setup.game.events[emitted.kind]
        return self._sentence(self._world.real, kind, emitted, RECORD)

    def _see(self, sight: Sight) -> None:
        if len(self.sights) < len(self._agreed) and sight != self._agreed[len(self.sights)]:
            raise Impossible
        if len(self.sights) == _MOST_SIGHTS:
            raise WorkbenchError("The rules do not come to the end of this move.")
        self.sights.append(sight)
        self._world.moment = len(self.sights)

    def _look(self, emitted: Emitted | None) -> None:
        """Bring what the record knows up to date, and name each card that has come into view."""
        world, shown = self._world, []
        for number, card in enumerate(world.cards):
            if number in world.unknown:
                if card.seen & NAMED:
                    shown.append(number)
            elif not card.seen & NAMED:
                self._lose_or_keep(number)
        told = [card for card in (emitted.card, emitted.second) if card != NONE] if emitted else []
        for number in told:
            if number in world.unknown and number not in self._left_unnamed:
                self._take_name(number)
            if number in shown and number in world.unknown:
                sentence = self._public(cast(Emitted, emitted))
                self._ask_for(number, re.sub("^a ", "A ", sentence) + WHICH_CARD)
        for place, pile in world.piles.items() if shown else ():
            here = [c for c in pile.cards[: pile.size] if c in shown and c in world.unknown]
            for done, number in enumerate(here[::-1] if place.zone.stack else here):
                left = len(here) - done
                self._take_name(number)
                if number in world.unknown:
                    count = f" There are {left} to name." if left > 1 else ""
                    self._ask_for(number, f"Which card is shown in {place.label}?{count}")

    def _lose_or_keep(self, card: int) -> None:
        """Players have lost track of a named card. So has the record, if it missed a choice."""
        if not self._chose_unseen:
            self._world.cards[card].seen |= NAMED
        elif place := self._world.place_of(card):
            self._world.forget(card, place)

    def _take_name(self, card: int) -> None:
        if self._names_left:
            if (face := self._names_left.pop(0)) is None:
                self._left_unnamed.add(card)
            else:
                self._world.name(card, face)

    def _ask_for(self, card: int, question: str) -> None:
        world = self._world
        self._see(Sight("card", question))
        if len(self.sights) >= len(self._agreed):
            self.shown = ShownCard(question, world.variable_of(card), world.faces_for(card))
            raise _Stopped
        answer = self._agreed[len(self.sights)]
        world.name(card, answer.value)
        self._see(answer)
