"""Firing any card or ability, for any player, now."""

import dataclasses
from dataclasses import dataclass

from workbench.engine.model.declarations import Trigger
from workbench.engine.model.move_text import LegalMove
from workbench.engine.model.moves import Move
from workbench.engine.model.records import from_bytes
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import NONE, BaseState
from workbench.engine.model.zones import Place
from workbench.engine.ops.events import Event
from workbench.engine.ops.observer import attach
from workbench.engine.ops.offers import new_move
from workbench.engine.ops.piles import find, insert_at, put, take_at
from workbench.engine.ops.results import is_over
from workbench.engine.ops.turns import count_decision
from workbench.engine.play.position import Position, Transition, explain
from workbench.engine.play.recorder import MoveRecorder
from workbench.errors import AmbiguousMove, IllegalMove, UnreadableMove
from workbench.formats.scenario.placing import settled
from workbench.history.tree import Change
from workbench.names import unknown
from workbench.text import fold, listing, quote

_EXAMPLES = 3


@dataclass(frozen=True)
class Staged:
    """A position in which `seat` can use `trigger`, and where its card was found."""

    before: Position
    position: Position
    trigger: Trigger
    seat: int
    source: Place
    index: int

    def options(self) -> list[LegalMove]:
        return [self.position.spell(code) for code in self.position.codes() if self.covers(code)]

    def covers(self, code: bytes) -> bool:
        move, trigger = from_bytes(Move, code), self.trigger
        return (move.verb, move.card, move.option) == (trigger.verb, trigger.face, trigger.option)


def stage(position: Position, trigger: Trigger, seat: int, pay: bool) -> Staged:
    setup, state = position.setup, position.copy_state()
    if position.ending or position.problems():
        reasons = position.reasons(new_move(trigger.verb, trigger.face))
        raise IllegalMove(f"Nothing can be triggered. {explain(reasons)}", _cited(reasons))
    if state.resume != NONE:
        raise IllegalMove("The last trigger still waits for a decision.", [position.phase.rule])
    target = setup.place(trigger.zone, seat)
    source, index = _find_copy(setup, state, trigger.face, target)
    if source != target:
        put(state, target.pile(state), take_at(state, source.pile(state), index))
    else:
        state.cards[target.pile(state).cards[index]].marks = 0
    state.to_move, state.phase = seat, setup.phase_of[trigger.phase]
    state.triggered, state.waived = True, not pay
    return Staged(position, Position.of(setup, state), trigger, seat, source, index)


def _find_copy(setup: Setup, state: BaseState, face: int, target: Place) -> tuple[Place, int]:
    """The copy that is missed least: the player's own, then a shared pile's, then another's."""

    def disturbance(place: Place) -> tuple[bool, bool, bool]:
        return place != target, place.seat is not None, place.seat != target.seat

    for place in sorted(setup.places, key=disturbance):
        index = find(state, place.pile(state), face)
        if index != NONE and place.zone.group == 1:
            return place, index
    card = setup.cards[face]
    if card.count == 0:
        raise IllegalMove(f"This game has no {card.name}.")
    raise IllegalMove(f"No {card.name} is free: each is part of a set that has been laid down.")


def _cited(reasons: list[tuple[tuple[str, ...], str]]) -> list[str]:
    return list(dict.fromkeys(rule for rules, _ in reasons for rule in rules))


def _matching(setup: Setup, text: str) -> tuple[list[Trigger], bool]:
    """The triggers that folded `text` starts with, and whether it goes on to name targets."""
    triggers = setup.game.triggers(setup)
    lengths = {}
    for trigger in triggers:
        card = setup.cards[trigger.face]
        names = {trigger.name, card.name, *card.aliases}
        spellings = {fold(n) for name in names for n in (name, name.partition(" (")[0])}
        lengths[trigger] = max(
            (len(s) for s in spellings if f"{text} ".startswith(f"{s} ")), default=0
        )
    longest = max(lengths.values(), default=0)
    return [t for t in triggers if lengths[t] == longest > 0], longest < len(text)


def choices(position: Position, text: str, seat: int, pay: bool) -> list[tuple[Staged, LegalMove]]:
    """Every way to fire what `text` names. It may start with a verb, and may give the targets."""
    setup, wanted = position.setup, fold(text)
    triggers, targeted = _matching(setup, wanted)
    if not triggers:
        wanted = wanted.partition(" ")[2]
        triggers, targeted = _matching(setup, wanted)
    if not triggers and text in setup.face_of:
        name = setup.cards[setup.face_of[text]].name
        raise IllegalMove(f"{name} has no effect to trigger. To place it, edit the position.")
    if not triggers:
        names = [trigger.name for trigger in setup.game.triggers(setup)]
        raise UnreadableMove(unknown("card or ability", text, names))
    held = setup.place(triggers[0].zone, seat).pile(position.state)
    triggers.sort(key=lambda trigger: find(position.state, held, trigger.face) == NONE)
    found: dict[str, tuple[Staged, LegalMove]] = {}
    refusals = []
    for trigger in triggers:
        try:
            staged = stage(position, trigger, seat, pay)
            for move in _targeted(staged, wanted) if targeted else _all_options(staged):
                found.setdefault(str(move), (staged, _in_full(staged, move)))
        except IllegalMove as error:
            refusals.append(error)
    if not found:
        raise refusals[0] if refusals else IllegalMove(f"{quote(text)} cannot be triggered.")
    return list(found.values())


def _targeted(staged: Staged, wanted: str) -> list[LegalMove]:
    setup = staged.position.setup
    opening = setup.game.spell_move(setup, staged.position.state, staged.trigger.move(0))[0]
    move = staged.position.read(f"{opening.text.split()[0]} {wanted}")
    return [move] if staged.covers(move.code) else []


def _all_options(staged: Staged) -> list[LegalMove]:
    if options := staged.options():
        return options
    position, setup = staged.position, staged.position.setup
    moves = list(setup.game.completions(setup, position.state, staged.trigger))
    reasons, player = position.obstacles(moves), setup.names[staged.seat]
    aimed = ", whichever player is chosen" if all(move.seat != NONE for move in moves) else ""
    message = f"{staged.trigger.name} cannot work for {player} here{aimed}. {explain(reasons)}"
    raise IllegalMove(message, _cited(reasons))


def fire(
    position: Position, text: str, seat: int, pay: bool, recorder: MoveRecorder
) -> tuple[Change, Transition]:
    """Resolve the one move that `text` names by the normal rules, then put the turn back."""
    found = choices(position, text, seat, pay)
    if len(found) > 1:
        examples = listing((quote(move) for _, move in found[:_EXAMPLES]), "or")
        raise AmbiguousMove(
            f"There are {len(found)} ways to do that. Name one, such as {examples}."
        )
    (staged, move), setup = found[0], position.setup
    state, before = staged.position.copy_state(), position.state
    card = staged.source.pile(before).cards[staged.index]
    attach(state, recorder)
    count_decision(state)
    recorder.add(state, _announcement(staged, card, pay))
    setup.game.program.apply(state, from_bytes(Move, move.code))
    if staged.trigger.lent:
        _give_back(staged, state, card)
    state.triggered = state.waived = False
    if is_over(state):
        state.phase = before.phase
    elif state.phase == staged.position.state.phase:
        state.phase, state.to_move = before.phase, before.to_move
    else:
        state.resume = before.phase
    change = Change("trigger", str(move), move.redacted, seat, pay)
    return change, settled(Position.of(setup, state), recorder)


def _in_full(staged: Staged, move: LegalMove) -> LegalMove:
    """`move` with its card's whole name, which a player who does not hold it cannot shorten."""
    name, (opening, *rest) = staged.position.setup.cards[staged.trigger.face].name, move.parts
    if name in opening.text:
        return move
    text = opening.text.replace(name.partition(" (")[0], name, 1)
    return LegalMove.of((dataclasses.replace(opening, text=text), *rest), move.code)


def _announcement(staged: Staged, card: int, pay: bool) -> Event:
    setup = staged.position.setup
    opening = f"Edit: {staged.trigger.name} is triggered for {setup.names[staged.seat]}"
    closing = "." if pay else ", free of cost."
    own = staged.source == setup.place(staged.trigger.zone, staged.seat)
    origin = "" if own else f", with a copy from {staged.source.label}"
    redacted = tuple((seat, opening + closing) for seat in range(len(setup.names)))
    return Event(
        "edit", "", opening + origin + closing, staged.seat, (card,), redacted, notable=True
    )


def _give_back(staged: Staged, state: BaseState, card: int) -> None:
    used = staged.position.setup.place(staged.trigger.zone, staged.seat).pile(state)
    cards = used.cards[: used.size]
    if card in cards:
        take_at(state, used, cards.index(card))
        insert_at(staged.source.pile(state), staged.index, card)
        state.cards[card] = staged.before.state.cards[card]
        state.cards[card].touched = state.decisions
