"""Changing the position by hand. Each edit is one step of the history, and can be undone."""

import dataclasses
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any

from workbench.engine.model.counters import Counter
from workbench.engine.model.setup import DEFAULT_NAMES, Setup
from workbench.engine.model.state import NONE
from workbench.engine.model.zones import Place
from workbench.engine.ops.events import Event
from workbench.engine.ops.observer import Chance
from workbench.engine.ops.sealing import has_sealed
from workbench.engine.play.position import Position, Transition
from workbench.engine.play.recorder import MoveRecorder
from workbench.engine.play.unknowns import require_seat_for_record
from workbench.engine.query.facts import UNSEEN, counter_name, facts_by_name
from workbench.errors import InvalidInput, Problem, WorkbenchError
from workbench.formats.decks import deck_from
from workbench.formats.scenario.building import build, settled
from workbench.formats.scenario.pending import PENDING
from workbench.formats.scenario.position_reader import MOST_ROUNDS
from workbench.formats.scenario.reshaping import reshaped
from workbench.formats.scenario.sealed_moves import SealedMove, can_seal
from workbench.formats.scenario.setups import given_rules
from workbench.formats.scenario.spec import CardSpec, PositionSpec, seats_in_play, spec_of
from workbench.history.cursor import Cursor, locked
from workbench.history.tree import Change, Events, Step
from workbench.names import Names, number_between, numbered, whole_number
from workbench.text import fold, listing, plural, quote

REDACTED_EDIT = "The designer changes the position."
_NOT_DEALT_IN = "There are too few cards left to deal any to {}."
_HOW_TO_DROP = 'Play on, undo, or cancel the waiting effects with edit.set("pending", None).'


def edited(position: Position, sentence: str, chance: Iterable[Chance] = ()) -> Step:
    """The step that leads to `position` by an edit, and on to the next decision."""
    recorder = MoveRecorder(position.setup, chance)
    redacted = tuple((seat, f"Edit: {REDACTED_EDIT}") for seat in range(len(position.setup.names)))
    recorder.add(position.state, Event("edit", "", f"Edit: {sentence}", redacted=redacted))
    if position.unknown:
        from workbench.paper.starting import settled_unseen

        later = settled_unseen(position)
        outcome = Transition(later.position, (*recorder.events, *later.events))
    else:
        outcome = settled(position, recorder)
    given = position if len(outcome.events) > 1 or position.unknown else None
    return Change("edit", sentence, REDACTED_EDIT, given=given), outcome


class PositionEditor:
    """`table.edit`. Zones are named like their facts: `draw`, `Ann.hand`.

    An edit may leave a position that cannot occur; `table.problems` then says why.
    """

    def __init__(self, cursor: Cursor) -> None:
        self._cursor, self.lock = cursor, cursor.lock

    @locked
    def move(
        self, card: str | int, to: str, *, source: str | None = None, index: int | None = None
    ) -> Events:
        """Move a card, given by name or by id, to the zone `to`.

        A copy is taken from `source`, or else from a shared pile if one has it. `index` is its new
        place, counted from a pile's top or a row's start, with -1 for the other end; by default a
        pile's top or a row's end. A card put into a face-down pile is pinned there.
        """
        spec, target = self._spec(), self._setup.place_of[to]
        slots = spec.zones[target]
        if index is None:
            index = 0 if target.zone.stack else -1
        index = number_between("The index", index, -len(slots) - 1, len(slots))
        origin, at = self._locate(spec, card, source, _search_order(self._setup, target), True)
        taken = spec.zones[origin].pop(at)
        face = taken.face
        if target.zone.single:
            slots.clear()
        slot = _card_spec(target, face, taken if origin == target else None)
        slots.insert(index if index >= 0 else max(0, len(slots) + 1 + index), slot)
        way = "within" if origin == target else f"from {origin.label} to"
        name = "An unknown card" if face is None else self._setup.cards[face].name
        return self._commit(spec, f"{name} moves {way} {target.label}.")

    @locked
    def name(self, card: str, zone: str) -> Events:
        """On paper, say what one of a zone's unknown cards is: in a pile, the top one."""
        self._need_complete_step()
        spec, place = spec_of(self._cursor.position), self._setup.place_of[zone]
        printed = self._setup.cards[face := self._setup.face_of[card]]
        slot = next((slot for slot in spec.zones[place] if slot.face is None), None)
        if slot is None:
            raise WorkbenchError(f"There is no unknown card in {place.label}.")
        if not _could_be(spec, face, place):
            raise WorkbenchError(f"No unknown card in {place.label} can be {printed.name}.")
        slot.face, slot.pinned = face, place.zone.seen_by == "nobody"
        return self._commit(spec, f"An unknown card in {place.label} is {printed.name}.")

    @locked
    def set(self, fact: str | Mapping[str, Any], value: Any = None) -> Events:
        """Set a counter, `turn`, `to_move`, `phase`, `round`, `NAME.sealed`, or a zone's cards.

        Give one fact and its value, or a mapping of several. Cards that are pushed out go under
        their home pile; in a face-down pile, the named cards go on top. As in a scenario, "?" is a
        random card or move, and a number is that many cards. `pending` can be set to None.
        """
        spec = self._spec()
        values = fact if isinstance(fact, Mapping) else {fact: value}
        sentences = [self._set(spec, name, value) for name, value in values.items()]
        names = {fold(str(name)) for name in values}
        if not names & {"turn", "to_move"}:
            _skip_eliminated(spec)
        elif "to_move" in names and spec.to_move in spec.sealed and _is_sealing(spec):
            raise WorkbenchError(f"{spec.setup.names[spec.to_move]} has already sealed a move.")
        if any(slot.face is None for slots in spec.zones.values() for slot in slots):
            _loosen_piles(spec)
        return self._commit(spec, " ".join(sentences)) if sentences else Events()

    @locked
    def pin(self, pile: str, count: int = 1) -> Events:
        """Pin the top `count` cards of a face-down pile, so that odds leave them there."""
        spec, place = self._spec(), self._setup.place_of[pile]
        if place.zone.seen_by != "nobody":
            raise WorkbenchError(
                f"Cards can be pinned only in a face-down pile, and not in {place.label}."
            )
        count = number_between("The number of pins", count, 0, len(spec.zones[place]))
        for depth, slot in enumerate(spec.zones[place]):
            slot.pinned = depth < count
        return self._commit(
            spec,
            f"The top of {place.label} now has {plural(count, 'pinned card')}.",
        )

    @locked
    def mark(
        self, card: str | int, mark: str, on: bool = True, *, source: str | None = None
    ) -> Events:
        """Set or clear one of the game's marks on a card."""
        spec = self._spec()
        place, at = self._locate(spec, card, source, _search_order(self._setup, None))
        slot, bit = spec.zones[place][at], 1 << numbered("mark", self._setup.game.marks)[mark]
        slot.marks = slot.marks | bit if on else slot.marks & ~bit
        name = _known_name(spec, place, slot)
        return self._commit(spec, f"{name} is {'now' if on else 'no longer'} marked {mark}.")

    @locked
    def counter(
        self, card: str | int, counter: str, value: Any, *, source: str | None = None
    ) -> Events:
        """Set a counter on a card, such as the tokens that are kept on it. None clears it."""
        spec, setup = self._spec(), self._setup
        if not setup.card_counters:
            raise WorkbenchError("No card of this game has a counter.")
        kept = Names("counter", {each.name: each for each in setup.card_counters})[counter]
        in_view = [p for p in _search_order(setup, None) if p.zone.seen_by == "everyone"]
        place, at = self._locate(spec, card, source, in_view + _search_order(setup, None))
        slot, number = spec.zones[place][at], kept.parse(value, setup.names)
        name = _known_name(spec, place, slot)
        if place not in in_view:
            raise WorkbenchError(f"{name} is hidden in {place.label}, so it can have no counter.")
        slot.counters[kept] = number
        shown = kept.describe(number, setup.names) if number else f"no {kept.name}"
        return self._commit(spec, f"{name} in {place.label} now has: {shown}.")

    @locked
    def players(self, players: int | Sequence[str]) -> Events:
        """Rename the players, or change their number. Seats are added or removed at the end.

        A new seat is dealt in from the face-down piles, unless they have too few cards, or no
        player has any.
        """
        names: Any = players
        if (count := whole_number(players)) in self._setup.game.seats:
            spare = [name for name in DEFAULT_NAMES if name not in self._setup.seat_of]
            names = [*self._setup.names, *spare][:count]
        setup = self._setup.replace(names=names)
        sentence, seats = f"The players are {listing(setup.names)}.", len(self._setup.names)
        if len(setup.names) == seats:  # a finished game stays so, and nobody forgets anything
            self._need_complete_step()
            return self._commit(reshaped(spec_of(self._cursor.position), setup), sentence)
        spec = reshaped(_outside_chain(self._spec(), "The number of players"), setup)
        if len(setup.names) > seats:
            dealt = _dealt_in(spec, range(seats, len(setup.names)))
            spec = dealt or spec
            sentence += "" if dealt else f" {_NOT_DEALT_IN.format(listing(setup.names[seats:]))}"
        return self._commit(spec, sentence)

    @locked
    def rules(self, rules: Mapping[str, Any] | None = None, /, **switches: Any) -> Events:
        """Change switches from here on. They are given as a mapping, or by keyword."""
        setup = self._setup.with_rules({**given_rules(rules), **switches})
        before = self._setup.switches
        changes = [f"{k} is {str(v).lower()}" for k, v in setup.switches.items() if v != before[k]]
        return self._reshape(setup, f"The switch {listing(changes)}.") if changes else Events()

    @locked
    def deck(self, deck: Any) -> Events:
        """Play on with another deck. Cards keep their places by name."""
        setup = self._setup.replace(deck=deck_from(deck, self._setup.game))
        return self._reshape(setup, "The deck is replaced.")

    @locked
    def clear(self) -> Events:
        """Put every card and token away, and go back to the start of the first turn."""
        before = self._spec()
        spec = PositionSpec(
            self._setup, before.seed, phase=0, tallies={"rolls": before.tallies["rolls"]}
        )
        spec.zones = {place: [] for place in self._setup.places}
        spec.counters = personal_counters(before)
        return self._commit(spec, "The table is cleared.")

    @locked
    def deal_rest(self) -> Events:
        """Deal each empty zone as at the start of a game, and shuffle what is not pinned."""
        spec = self._spec()
        for place, slots in list(spec.zones.items()):
            if not slots and place.zone.seen_by != "nobody":
                del spec.zones[place]
        _loosen_piles(spec)
        return self._commit(spec, "The rest is dealt at random.")

    @locked
    def redeal(self, seed: int | None = None) -> Events:
        """Start a fresh game with the same players and rules, from `seed` or the next one."""
        self._cursor.position.require_known("Dealing from a seed")
        before = self._spec()
        spec = PositionSpec(self._setup, before.seed + 1 if seed is None else seed)
        spec.turn = Position.dealt(self._setup, spec.seed).state.turn
        spec.counters = personal_counters(before)
        return self._commit(spec, f"A fresh game is dealt from seed {spec.seed}.")

    @property
    def _setup(self) -> Setup:
        return self._cursor.position.setup

    def _need_complete_step(self) -> None:
        self._cursor.need_whole_move()
        self._cursor.position.require_answered()

    def _spec(self, forgetting: bool = True) -> PositionSpec:
        self._need_complete_step()
        spec = spec_of(self._cursor.position)
        if spec.ending != NONE:
            spec.ending, spec.winners, spec.sealed = NONE, (), {}
        for slots in spec.zones.values() if forgetting else ():
            for slot in slots:
                slot.lost.clear()  # what seats remember of shuffles may no longer be true
        return spec

    def _reshape(self, setup: Setup, sentence: str) -> Events:
        old, new = ({c.name: (c.kind, c.count) for c in s.cards} for s in (self._setup, setup))
        spec = _outside_chain(self._spec(forgetting=old != new), "A switch or the deck")
        return self._commit(reshaped(spec, setup), sentence)

    def _commit(self, spec: PositionSpec, sentence: str) -> Events:
        problems: list[Problem] = []
        if self._cursor.position.unknown:
            require_seat_for_record(spec.setup)
            spec.on_paper = True
        position = build(spec, problems)
        if any(problem.path == (PENDING,) for problem in problems):
            problems.append(Problem(_HOW_TO_DROP))
        if problems:
            raise InvalidInput(problems)
        state = position.copy_state()
        if dropped := [spec.setup.names[s] for s in spec.sealed if not has_sealed(state, s)]:
            sentence += f" What {listing(dropped)} sealed is no longer legal, and is taken back."
        spec.setup.game.amend(spec.setup, self._cursor.position.state, state)
        return self._cursor.commit(
            *edited(Position.of(spec.setup, state, position.unknown), sentence)
        )

    def _locate(
        self,
        spec: PositionSpec,
        card: str | int,
        source: str | None,
        order: Sequence[Place],
        or_unknown: bool = False,
    ) -> tuple[Place, int]:
        if isinstance(card, str):
            places = [self._setup.place_of[source]] if source else order
            return _find(spec, self._setup.face_of[card], places, or_unknown)
        for place in self._setup.places:
            ids = [held.id for held in self._cursor.position.cards(place)]
            if card in ids:
                return place, ids.index(card)
        raise WorkbenchError(f"There is no card with the id {card}.")

    def _set(self, spec: PositionSpec, name: str, value: Any) -> str:
        setup = self._setup
        player, _, key = str(name).rpartition(".")
        if can_seal(setup.game) and fold(key) == "sealed":
            return _set_sealed(spec, setup.seat_of[player], value)
        if fold(str(name)) == PENDING:
            return _drop_pending(spec, value)
        name = facts_by_name(setup)[name].name
        if name in ("turn", "to_move", "phase"):
            _outside_chain(spec, name)
        if name in setup.place_of:
            return _fill(spec, setup.place_of[name], value)
        counters = {counter_name(setup, *key): key for key in setup.counters if not key[0].derived}
        if name in counters:
            counter = counters[name][0]
            absent = value in (None, "") and counter.default is None
            spec.counters[counters[name]] = None if absent else counter.parse(name, value)
            value = counter.written(spec.counters[counters[name]])
        elif name in ("turn", "to_move"):
            spec.to_move = setup.seat_of[value]
            spec.turn = spec.to_move if name == "turn" else spec.turn
            value = setup.names[spec.to_move]
        elif name == "phase":
            spec.phase, spec.to_move = setup.phase_of[value], None
            spec.resume = spec.resume_seat = NONE
            spec.sealed = {seat: move for seat, move in spec.sealed.items() if not move.carried}
            value = setup.game.phases[spec.phase].name
        elif name == "round":
            spec.round = number_between(name, value, 1, MOST_ROUNDS)
        else:
            raise WorkbenchError(
                f"{name} cannot be set, because it is worked out from the rest of the position."
            )
        return f"{name} is now {'not given' if value is None else value}."

    def __repr__(self) -> str:
        edits = (
            "move, set, name, pin, mark, counter, players, rules, deck, clear, deal_rest, redeal"
        )
        return f"<editor: {edits}>"


def personal_counters(spec: PositionSpec) -> dict[tuple[Counter, int | None], int | None]:
    """What is said of the players themselves, and so outlasts a game."""
    return {key: value for key, value in spec.counters.items() if key[0].personal}


def _known_name(spec: PositionSpec, place: Place, slot: CardSpec) -> str:
    if slot.face is None:
        raise WorkbenchError(f"That card in {place.label} is unknown. Name it with edit.name.")
    return spec.setup.cards[slot.face].name


def _outside_chain(spec: PositionSpec, what: str) -> PositionSpec:
    """`spec`, unless a chain waits there, which a change of `what` would leave without sense."""
    if spec.pending is not None and spec.setup.game.phases[spec.phase or 0].in_chain:
        raise WorkbenchError(
            f"{what} cannot change while a card waits for a decision. {_HOW_TO_DROP}"
        )
    return spec


def _drop_pending(spec: PositionSpec, value: object) -> str:
    if value not in (None, ""):
        raise WorkbenchError("pending can only be set to None, which cancels the waiting effects.")
    spec.pending = None
    if spec.setup.game.phases[spec.phase or 0].in_chain:
        spec.to_move = None if spec.resume_seat == NONE else spec.resume_seat
        spec.phase = 0 if spec.resume == NONE else spec.resume
        spec.resume = spec.resume_seat = NONE
    for place, slots in spec.zones.items():
        if place.zone.optional:
            slots.clear()
    return "Nothing is pending now."


def _is_sealing(spec: PositionSpec) -> bool:
    return spec.setup.game.phases[spec.phase or 0].sealed


def _set_sealed(spec: PositionSpec, seat: int, text: object) -> str:
    name = spec.setup.names[seat]
    if text in (None, ""):
        spec.sealed.pop(seat, None)
        return f"{name} has now sealed no move."
    spec.sealed[seat] = SealedMove(None if text == UNSEEN else str(text))
    return f"{name} has now sealed {'a random move' if text == UNSEEN else quote(text)}."


def _skip_eliminated(spec: PositionSpec) -> None:
    """If the player to move has been eliminated, the next one begins a turn or decides instead."""
    playing = seats_in_play(spec)
    if playing and (spec.turn if spec.to_move is None else spec.to_move) not in playing:
        if spec.turn != playing[0] and not spec.setup.game.phases[spec.phase or 0].shared:
            spec.phase, spec.resume = 0, NONE
        spec.turn, spec.to_move = playing[0], None


def _dealt_in(spec: PositionSpec, seats: range) -> PositionSpec | None:
    """Give `seats` their counters as at the start, and return `spec` with their cards dealt too.

    A table that was cleared stays so. If there are too few cards, the result is None.
    """
    dealt = spec_of(Position.dealt(spec.setup, spec.seed)).counters
    shown = (key for key in dealt if key[0].role != "internal" and key[0].seen_by == "everyone")
    spec.counters |= {key: dealt[key] for key in shown if key[1] in seats}
    if not any(slots for place, slots in spec.zones.items() if place.seat is not None):
        return spec
    zones = {place: [*slots] for place, slots in spec.zones.items() if place.seat not in seats}
    with_cards, shortages = dataclasses.replace(spec, zones=zones), list[Problem]()
    _loosen_piles(with_cards)
    build(with_cards, shortages)
    return None if shortages else with_cards


def _loosen_piles(spec: PositionSpec) -> None:
    """Give up the face-down cards that are not pinned, to be dealt or shuffled anew."""
    for place, slots in spec.zones.items():
        if place.zone.seen_by == "nobody":
            pinned = max((n for n, slot in enumerate(slots, start=1) if slot.pinned), default=0)
            slots[:] = [slot if slot.pinned else CardSpec() for slot in slots[:pinned]]


def _card_spec(place: Place, face: int | None, stayed: CardSpec | None = None) -> CardSpec:
    """A card for `place`. One that has `stayed` in that zone keeps its counters and its label."""
    slot = CardSpec(face, pinned=face is not None and place.zone.seen_by == "nobody")
    if stayed:
        slot.counters, slot.label = stayed.counters, stayed.label
    return slot


def _search_order(setup: Setup, target: Place | None) -> list[Place]:
    """Where to look for a card for `target`. Without one, the players' cards come first."""
    if target is None:
        return sorted(setup.places, key=lambda place: place.seat is None)
    # Unlike `source_order`, this asks for one more copy than a player's `target` already has.
    return sorted(
        setup.places, key=lambda p: (p.seat is not None, p.seat is not None and p == target)
    )


def _could_be(spec: PositionSpec, face: int, place: Place) -> bool:
    """Whether one of the unknown cards that lie in `place` on paper could be `face`."""
    card, named = spec.setup.cards[face], (s.face for slots in spec.zones.values() for s in slots)
    has_unknown = spec.on_paper and any(slot.face is None for slot in spec.zones[place])
    return has_unknown and card.kind in place.zone.holds and [*named].count(face) < card.count


def _find(
    spec: PositionSpec, face: int, places: Sequence[Place], or_unknown: bool = True
) -> tuple[Place, int]:
    """The first copy of `face` in `places`, unless it is pinned and another is not.

    An unknown card becomes that copy, in a place that has no named one.
    """
    copies: list[tuple[Place, int]] = []
    for place in places:
        faces = [slot.face for slot in spec.zones[place]]
        if or_unknown and not copies and face not in faces and _could_be(spec, face, place):
            spec.zones[place][faces.index(None)].face = face
            return place, faces.index(None)
        copies += [(place, index) for index in reversed(range(len(faces))) if faces[index] == face]
    if not copies:
        where = places[0].label if len(places) == 1 else "this game"
        raise WorkbenchError(f"There is no spare {spec.setup.cards[face].name} in {where}.")
    return min(copies, key=lambda copy: spec.zones[copy[0]][copy[1]].pinned)


def _fill(spec: PositionSpec, place: Place, cards: Any) -> str:
    setup = spec.setup
    faces = _faces(setup, place, cards)
    stayed = defaultdict[int | None, list[CardSpec]](list)
    for face in (face for face in faces if face is not None):
        here = any(slot.face == face for slot in spec.zones[place])
        here = here or _could_be(spec, face, place)
        origin, index = _find(spec, face, [place] if here else _search_order(setup, place))
        taken = spec.zones[origin].pop(index)
        if here:
            stayed[face].append(taken)
    below = spec.zones[place] if place.zone.seen_by == "nobody" else []
    laid = (_card_spec(place, f, stayed[f].pop() if stayed[f] else None) for f in faces)
    spec.zones[place] = [*laid, *below]
    names = [setup.cards[face].name for face in faces if face is not None]
    unnamed = "unknown card" if spec.on_paper else "random card"
    names += [plural(faces.count(None), unnamed)] if None in faces else []
    return f"{place.name} now {'starts with' if below else 'holds'} {listing(names) or 'nothing'}."


def _faces(setup: Setup, place: Place, cards: Any) -> list[int | None]:
    """The cards that were given for a zone, with None for a random one."""
    if isinstance(cards, Integral):
        most = sum(card.count for card in setup.cards)
        return [None for _ in range(number_between(place.name, cards, 0, most) * place.zone.group)]
    entries = cards if isinstance(cards, list | tuple) else [] if cards is None else [cards]
    names = [name for e in entries for name in (e if isinstance(e, list | tuple) else [e])]
    return [None if name == "?" else setup.face_of[name] for name in names]
