"""Entering a line of a record, with the passes that were left out before it."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from workbench.engine.model.move_text import LegalMove
from workbench.engine.ops.sealing import has_sealed
from workbench.engine.ops.turns import is_eliminated
from workbench.engine.play.position import (
    Position,
    Reason,
    Transition,
    ambiguity,
    check_move_length,
    illegality,
)
from workbench.errors import AnswerNeeded, IllegalMove, UnreadableMove, WorkbenchError
from workbench.paper import notation, outcomes
from workbench.paper.legality import MoveChecker
from workbench.paper.listing import pass_in, sealed_candidates, unnamed_candidates
from workbench.paper.misplays import has_turn, record_misplay, with_mover
from workbench.paper.notation import NamedMove
from workbench.paper.questions import PendingStep
from workbench.paper.trials import Action
from workbench.paper.world import Impossible, World
from workbench.text import fold, quote

_MOST_PASSES = 100


@dataclass(frozen=True)
class RecordEntry:
    """A move or an answer in its full form, the rules that it `broke`, and what it led to."""

    kind: Literal["move", "answer"]
    text: str
    redacted: str
    outcome: Transition
    player: int | None = None
    broke: tuple[Reason, ...] = ()


def enter_answer(position: Position, text: str) -> RecordEntry:
    """Answer the open question, or else the one that passes lead to."""
    check_move_length(text)
    stop = next((stop for stop in _stops(position) if stop.position.question), None)
    if stop is None:
        raise WorkbenchError(f"No question is open, so {quote(text)} is no answer.")
    full, outcome = outcomes.answer(stop.position, text)
    return RecordEntry("answer", full, full, _then(stop, outcome))


def enter(position: Position, line: str) -> RecordEntry:
    """Make a move at the first decision where it could be legal, or else record it as a misplay."""
    check_move_length(line)
    setup = position.setup
    if position.question and _is_an_option(position, line):
        return enter_answer(position, line)
    player, text = notation.split_player(setup, line)
    if isinstance(line, LegalMove):  # it was listed for the mover
        player = position.to_move
    entry = _enter_move(position, player, text)
    if player is None and entry.broke:
        # A file names the player, which allows more passes. It must open as the same game.
        return _enter_move(position, entry.player, text)
    return entry


def _enter_move(position: Position, player: int | None, text: str) -> RecordEntry:
    stops, passed = _stops(position, player), list[Transition]()
    for stop in stops:
        passed.append(stop)
        if found := _legal_action(stop.position, player, text):
            if player is None:
                _require_one_player(found[0], text, stops)
            return _entry(stop, *found)
    try:
        return _misplay(passed, player, text)
    except UnreadableMove as error:
        if (name := text.partition(" ")[0]) not in position.setup.seat_of:
            raise
        example = quote(f"{name}: MOVE")
        raise UnreadableMove(f"{error} To say whose move it is, write {example}.") from None


@lru_cache(maxsize=256)
def recorded_action(position: Position, player: int | None, text: str) -> Action | None:
    """The action of a legal move that was entered at `position`, after any passes."""
    actions = (_legal_action(stop.position, player, text) for stop in _stops(position, player))
    return next((found[0] for found in actions if found), None)


def _is_an_option(position: Position, line: str) -> bool:
    options = position.question.options if position.question else ()
    return line in position.setup.face_of or fold(line) in map(fold, options)


def _stops(position: Position, player: int | None = None) -> Iterator[Transition]:
    """`position`, and each one that is reached as one pass after another is made.

    Without a `player` they go no further than the next turn, and with one, once round the table.
    """
    stop, state = Transition(position, ()), position.state
    last_turn = state.turns + (1 if player is None else state.seats - 1)
    for _ in range(_MOST_PASSES):
        yield stop
        question = stop.position.question
        if isinstance(question, PendingStep) and question.if_play_goes_on:
            stop = _then(stop, outcomes.answer(stop.position, question.if_play_goes_on)[1])
        elif action := pass_in(stop.position):
            stop = _then(stop, outcomes.carry_out(action))
        else:
            return
        if stop.position.state.turns > last_turn:
            return


def _then(first: Transition, second: Transition) -> Transition:
    return Transition(second.position, first.events + second.events)


def _legal_action(position: Position, player: int | None, text: str) -> tuple[Action, str] | None:
    """The action, and the text of its move, if `player` could make that move here."""
    if position.question or position.reasons_against_all():
        return None
    if player is not None and player != position.to_move:
        state = position.state
        if not position.phase.sealed or has_sealed(state, player) or is_eliminated(state, player):
            return None
        position = with_mover(position, player)  # sealed moves are made all at once
    sealed = sealed_candidates(position)
    if move := _readable(position, text):
        checker = MoveChecker(World(position), move.text)
        if not (reading := checker.readings()[0]).reasons:
            only = checker.candidate(reading)
            action = Action(
                position, [only], spoken=checker.spoken, names=move.names, sealed=sealed
            )
            return action, only.move
    if candidates := unnamed_candidates(position, text):
        redacted = candidates[0].move.redacted
        action = Action(position, candidates, unnamed=True, sealed=sealed)
        return action, redacted if fold(redacted) == fold(text) else " ".join(text.split())
    return None


def _readable(position: Position, text: str) -> NamedMove | None:
    """`text` as a move, with no more of its last words taken as hidden cards than it needs."""
    setup = position.setup
    for move in itertools.chain([NamedMove(text)], notation.with_names(setup, text)):
        try:
            setup.game.read_move(setup, position.state, fold(move.text))
        except WorkbenchError:
            continue
        return move
    return None


def _require_one_player(action: Action, text: str, later: Iterator[Transition]) -> None:
    """Refuse to guess whose move it was, where several players may have had the chance."""
    position = action.position
    if not (position.unknown and position.unknown.is_assumed):
        return
    if (passing := pass_in(position)) and passing.candidates[0] == action.candidates[0]:
        return
    same = itertools.takewhile(lambda stop: stop.position.phase == position.phase, later)
    others = (stop.position for stop in same if _legal_action(stop.position, None, text))
    seats = dict.fromkeys(each.state.to_move for each in (position, *others))
    if len(seats) > 1:
        raise ambiguity(text, (f"{position.setup.names[seat]}: {text}" for seat in seats))


def _entry(stop: Transition, action: Action, move: str) -> RecordEntry:
    position = action.position
    text = notation.written(position.setup, move, action.names)
    try:
        outcome = outcomes.carry_out(action)
    except Impossible:
        raise IllegalMove(
            f"{quote(text)} does not fit what has been recorded. Cards after a move name the hidden"
            " ones that it brings up, and each must be one of the cards that are still unknown."
        ) from None
    redacted = move.redacted if isinstance(move, LegalMove) else move
    return RecordEntry("move", text, redacted, _then(stop, outcome), position.to_move)


def _misplay(passed: list[Transition], player: int | None, text: str) -> RecordEntry:
    first, last = passed[0].position, passed[-1].position
    stops = [s for s in passed if not (s.position.question or s.position.reasons_against_all())]
    if first.question and not stops:
        raise AnswerNeeded(f"{quote(text)} must wait for an answer.", last.question)
    if not stops:
        raise illegality(text, first.reasons_against_all())
    readable = (_readable(stop.position, text) for stop in stops)
    move = next(filter(None, readable), None) or NamedMove(text)
    # The move may be legal after the answer, unless its player would have to end their turn first.
    if last.question and not has_turn(stops, player):
        raise AnswerNeeded(f"Before {quote(text)} there is a question.", last.question)
    breach, made, outcome = record_misplay(stops, player, *move)
    full = notation.written(first.setup, made, move.names)
    return RecordEntry("move", full, made.redacted, outcome, breach.player, breach.reasons)
