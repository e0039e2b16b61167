"""Firing any card or ability, for any player, now."""

import dataclasses
from dataclasses import dataclass

from workbench.engine.model.declarations import Trigger
from workbench.engine.model.move_text import LegalMove
from workbench.engine.model.moves import Move
from workbench.engine.model.records import from_bytes
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import NONE, BaseState
from workbench.engine.model.zones import Place, source_order
from workbench.engine.ops.events import Event
from workbench.engine.ops.observer import attach
from workbench.engine.ops.offers import new_move
from workbench.engine.ops.piles import find, insert_at, put, take_at
from workbench.engine.ops.results import is_over
from workbench.engine.ops.turns import count_decision, is_eliminated, next_player, pass_turn
from workbench.engine.play.position import Position, cited_by, explain
from workbench.engine.play.recorder import MoveRecorder
from workbench.errors import AmbiguousMove, IllegalMove, UnreadableMove
from workbench.formats.scenario.building import settled
from workbench.formats.scenario.pending import pending_of
from workbench.history.tree import Change, Step
from workbench.names import unknown
from workbench.text import fold, listing, quote

_EXAMPLES = 3


@dataclass(frozen=True)
class PreparedTrigger:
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


def prepare(position: Position, trigger: Trigger, seat: int, pay: bool) -> PreparedTrigger:
    position.require_known("A trigger")
    setup, state = position.setup, position.copy_state()
    if position.ending or position.problems():
        reasons = position.reasons(new_move(trigger.verb, trigger.face))
        raise IllegalMove(f"Nothing can be triggered. {explain(reasons)}", cited_by(reasons))
    if state.resume != NONE:
        raise IllegalMove(
            "The last trigger still waits for a decision. Make that first.", [position.phase.rule]
        )
    if position.phase.in_chain:
        raise IllegalMove(
            "A card still waits for a decision. Make that first.", [position.phase.rule]
        )
    if is_eliminated(state, seat):
        raise IllegalMove(f"Nothing can be triggered for {setup.names[seat]}, who is eliminated.")
    if (phase := setup.game.phases[setup.phase_of[trigger.phase]]).sealed:
        advice = f'Seal it with edit.set("{setup.names[seat]}.sealed", MOVE).'
        raise IllegalMove(f"A sealed move cannot be triggered. {advice}", [phase.rule])
    if position.phase.sealed and state.sealed_seats:
        raise IllegalMove("The sealed moves must be revealed first.", [position.phase.rule])
    target = setup.place(trigger.zone, seat)
    source, index = _find_copy(setup, state, trigger.face, target)
    if source != target:
        card = take_at(state, source.pile(state), index)
        put(state, target.pile(state), card)
        if position.counters_on(card) and not trigger.lent:
            for counter in setup.card_counters:
                counter.set(state, card, 0)
            setup.game.refresh(setup, state)
    else:
        state.cards[target.pile(state).cards[index]].marks = 0
    state.to_move, state.phase = seat, setup.phase_of[trigger.phase]
    state.triggered, state.waived = True, not pay
    return PreparedTrigger(position, Position.of(setup, state), trigger, seat, source, index)


def _find_copy(setup: Setup, state: BaseState, face: int, target: Place) -> tuple[Place, int]:
    """The first copy in `source_order` that is not part of a set."""
    for place in source_order(setup.places, target):
        index = find(state, place.pile(state), face)
        if index != NONE and place.zone.group == 1:
            return place, index
    card = setup.cards[face]
    if card.count == 0:
        raise IllegalMove(f"This game has no {card.name}.")
    raise IllegalMove(f"No {card.name} is free: each is part of a set that has been laid down.")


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


def _mentioned(setup: Setup, text: str) -> list[Trigger]:
    """The triggers whose card is named anywhere in folded `text`."""
    triggers = setup.game.triggers(setup)
    return [t for t in triggers if f" {fold(setup.cards[t.face].name)} " in f" {text} "]


def choices(
    position: Position, text: str, seat: int, pay: bool
) -> list[tuple[PreparedTrigger, LegalMove]]:
    """Every way to fire what `text` names. It may start with a verb, and may give the targets."""
    setup, wanted = position.setup, fold(text)
    triggers, targeted = _matching(setup, wanted)
    if not triggers:
        wanted = wanted.partition(" ")[2]
        triggers, targeted = _matching(setup, wanted)
    in_full = not triggers
    if in_full:  # move text that names its card later: "strike Bo with Sword"
        triggers = _mentioned(setup, fold(text))
    if not triggers and text in setup.face_of:
        name = setup.cards[setup.face_of[text]].name
        raise IllegalMove(f"{name} has no effect to trigger. To place it, edit the position.")
    if not triggers:
        names = [trigger.name for trigger in setup.game.triggers(setup)]
        raise UnreadableMove(unknown("card or ability", text, names))
    held = setup.place(triggers[0].zone, seat).pile(position.state)
    triggers.sort(key=lambda trigger: find(position.state, held, trigger.face) == NONE)
    found: dict[str, tuple[PreparedTrigger, LegalMove]] = {}
    refusals = []
    for trigger in triggers:
        try:
            prepared = prepare(position, trigger, seat, pay)
            if in_full or targeted:
                moves = _named(prepared, text if in_full else f"{_verb(prepared)} {wanted}")
            else:
                moves = _all_options(prepared)
            for move in moves:
                found.setdefault(str(move), (prepared, _with_whole_name(prepared, move)))
        except IllegalMove as error:
            refusals.append(error)
    if not found:
        raise refusals[0] if refusals else IllegalMove(f"{quote(text)} cannot be triggered.")
    return list(found.values())


def _verb(prepared: PreparedTrigger) -> str:
    setup = prepared.position.setup
    opening = setup.game.spell_move(setup, prepared.position.state, prepared.trigger.move(0))[0]
    return opening.text.split()[0]


def _named(prepared: PreparedTrigger, text: str) -> list[LegalMove]:
    move = prepared.position.read(text)
    return [move] if prepared.covers(move.code) else []


def _all_options(prepared: PreparedTrigger) -> list[LegalMove]:
    if options := prepared.options():
        return options
    position, setup = prepared.position, prepared.position.setup
    moves = list(setup.game.completions(setup, position.state, prepared.trigger))
    reasons, player = position.obstacles(moves), setup.names[prepared.seat]
    aimed = ", whichever player is chosen" if all(move.seat != NONE for move in moves) else ""
    message = f"{prepared.trigger.name} cannot work for {player} here{aimed}. {explain(reasons)}"
    raise IllegalMove(message, cited_by(reasons))


def fire(position: Position, text: str, seat: int, pay: bool, recorder: MoveRecorder) -> Step:
    """Resolve the one move that `text` names by the normal rules, then put the turn back."""
    found = choices(position, text, seat, pay)
    if len(found) > 1:
        examples = listing((quote(move) for _, move in found[:_EXAMPLES]), "or")
        raise AmbiguousMove(
            f"There are {len(found)} ways to do that. Name one, such as {examples}."
        )
    (prepared, move), setup = found[0], position.setup
    state, before = prepared.position.copy_state(), position.state
    card = prepared.source.pile(before).cards[prepared.index]
    attach(state, recorder)
    count_decision(state)
    recorder.add(state, _announcement(prepared, move, card, pay))
    setup.game.program.apply(state, from_bytes(Move, move.code))
    recorder.note_manual(state, from_bytes(Move, move.code), seat)
    if prepared.trigger.lent:
        _give_back(prepared, state, card, recorder)
    state.triggered = state.waived = False
    _restore_turn(state, before, prepared.position.state.phase)
    if setup.game.phases[state.phase].in_chain and before.to_move != before.turn:
        state.resume_seat = before.to_move
    change = Change("trigger", str(move), move.redacted, seat, bool(pay))
    return change, settled(Position.of(setup, state), recorder)


def _restore_turn(state: BaseState, before: BaseState, trigger_phase: int) -> None:
    """Go back to the interrupted decision, unless the trigger asks for one of its own first."""
    turn_passed = state.turns != before.turns
    state.turn, state.turns, state.round = before.turn, before.turns, before.round
    if is_over(state):
        state.phase = before.phase
    elif state.phase != trigger_phase and not turn_passed:
        state.resume = before.phase
    elif not is_eliminated(state, before.to_move):
        state.phase, state.to_move = before.phase, before.to_move
    elif before.to_move == before.turn:
        pass_turn(state, 0)
    else:
        state.phase, state.to_move = before.phase, next_player(state, before.to_move)


def _with_whole_name(prepared: PreparedTrigger, move: LegalMove) -> LegalMove:
    """`move` with its card's whole name, which a player who does not hold it cannot shorten."""
    name, (opening, *rest) = prepared.position.setup.cards[prepared.trigger.face].name, move.parts
    if name in opening.text:
        return move
    text = opening.text.replace(name.partition(" (")[0], name, 1)
    return LegalMove.of((dataclasses.replace(opening, text=text), *rest), move.code)


def _announcement(prepared: PreparedTrigger, move: LegalMove, card: int, pay: bool) -> Event:
    setup = prepared.position.setup
    opening = f"Edit: {prepared.trigger.name} is triggered for {setup.names[prepared.seat]}"
    closing = "." if pay else ", free of cost."
    own = prepared.source == setup.place(prepared.trigger.zone, prepared.seat)
    origin = "" if own else f", with a copy from {prepared.source.label}"
    is_secret = any(part.redacted and part.face == prepared.trigger.face for part in move.parts)
    public = opening.replace(prepared.trigger.name, "A card", 1) if is_secret else opening
    seats = range(len(setup.names))
    redacted = tuple((s, (opening if s == prepared.seat else public) + closing) for s in seats)
    return Event(
        "edit", "", opening + origin + closing, prepared.seat, (card,), redacted, notable=True
    )


def _give_back(
    prepared: PreparedTrigger, state: BaseState, card: int, recorder: MoveRecorder
) -> None:
    """Return a lent card, unless it has moved on, or its effect needs it where it is."""
    setup = prepared.position.setup
    place = setup.place(prepared.trigger.zone, prepared.seat)
    used = place.pile(state)
    cards = used.cards[: used.size]
    has_counters = any(counter.get(state, card) for counter in setup.card_counters)
    is_needed = card in pending_of(setup, state)[1] or (
        has_counters and prepared.source.zone.seen_by != "everyone"
    )
    if card in cards and is_needed and prepared.source != place:
        name = setup.cards[prepared.trigger.face].name
        text = f"Edit: {name} stays in {place.label}, because its effect is not over."
        recorder.add(state, Event("edit", "", text, prepared.seat, (card,)))
    elif card in cards:
        take_at(state, used, cards.index(card))
        insert_at(prepared.source.pile(state), prepared.index, card)
        state.cards[card] = prepared.before.state.cards[card]
        state.cards[card].touched = state.decisions
