"""Building a position from its `PositionSpec`."""

import collections
import itertools
from collections.abc import Iterator

from workbench.engine.model.counters import Counter, read_counter, write_counter
from workbench.engine.model.game import ALL_THAT_FIT
from workbench.engine.model.records import clone
from workbench.engine.model.setup import Setup
from workbench.engine.model.state import NONE, BaseState
from workbench.engine.model.zones import Place
from workbench.engine.ops.chance import roll
from workbench.engine.ops.observer import attach
from workbench.engine.ops.piles import put
from workbench.engine.ops.results import set_winners
from workbench.engine.ops.sealing import has_sealed
from workbench.engine.play.position import Position, Transition
from workbench.engine.play.recorder import MoveRecorder
from workbench.engine.play.unknowns import NAMED, Unknowns
from workbench.errors import Problem, WorkbenchError
from workbench.formats.scenario.pending import PENDING, put_pending
from workbench.formats.scenario.sealed_moves import next_to_seal, put_sealed
from workbench.formats.scenario.spec import CardSpec, PositionSpec
from workbench.text import plural


def build(spec: PositionSpec, problems: list[Problem]) -> Position:
    """The position that `spec` describes. Cards and moves that do not fit go into `problems`."""
    setup = spec.setup
    typed = spec.zones or spec.phase is not None or spec.rest or spec.on_paper
    # A set-up with problems stands in while the rest of a bad file is checked, and has no deal.
    can_deal = not any(setup.game.setup_problems(setup))
    labelled: dict[int, int] = {}
    if typed or not can_deal:
        state = setup.empty_state()
        state.seed, state.turns, state.phase = spec.seed, 1, spec.phase or 0
        state.rolls = spec.tallies.get("rolls", 0)
        labelled = _Dealer(spec, state, problems if typed else []).place_cards()
        state.to_move = spec.turn
    else:
        state = Position.dealt(setup, spec.seed).copy_state()
        if not setup.game.phases[state.phase].shared:
            state.to_move = spec.turn
    state.turn, state.round, state.resume = spec.turn, spec.round, spec.resume
    state.resume_seat, state.ending = spec.resume_seat, spec.ending
    set_winners(state, sum(1 << seat for seat in spec.winners))
    if spec.ending != NONE or spec.to_move is not None:
        state.to_move = NONE if spec.ending != NONE else spec.to_move or 0
    for (counter, seat), value in spec.counters.items():
        write_counter(state, counter, seat, value)
    for name, count in spec.tallies.items():
        setattr(state, name, max(count, state.rolls) if name == "rolls" else count)
    state.decided[: len(spec.decided)] = spec.decided
    if can_deal:
        _deal_secrets(spec, state)
    if spec.pending is not None:
        state = _with_pending(spec, state, labelled, problems)
    setup.game.refresh(setup, state)
    _seal_moves(spec, state, problems)
    if not spec.on_paper:
        return Position.of(setup, state)
    state.rolls = spec.tallies.get("rolls", 0)  # dealing stand-ins is no part of the game
    return Position.of(setup, state, _unknowns(spec, state))


def _unknowns(spec: PositionSpec, state: BaseState) -> Unknowns:
    secret = (key for key in spec.setup.counters if key[0].seen_by != "everyone")
    counters = (key[0].offset(state, key[1]) for key in secret if key not in spec.counters)
    unnamed = (seat for seat, move in spec.sealed.items() if move.text is None)
    return Unknowns(frozenset(counters), frozenset(s for s in unnamed if has_sealed(state, s)))


def _with_pending(
    spec: PositionSpec, state: BaseState, labelled: dict[int, int], problems: list[Problem]
) -> BaseState:
    """A copy of `state` with what is pending, or `state` itself if the game refuses that."""
    result = clone(state)
    try:
        put_pending(spec.setup, result, spec.pending, labelled)
    except WorkbenchError as error:
        problems.append(Problem(str(error), path=(PENDING,)))
        return state
    return result


def _deal_secrets(spec: PositionSpec, state: BaseState) -> None:
    """Give each secret counter that is left out the value that a fresh deal gives it."""
    secret = [key for key in spec.setup.counters if key[0].seen_by != "everyone"]
    missing = [key for key in secret if key not in spec.counters and _is_dealt(key[0])]
    if not missing:
        return
    dealt = Position.dealt(spec.setup, spec.seed).state
    for counter in dict.fromkeys(counter for counter, _ in missing):
        holders = [seat for other, seat in missing if other == counter]
        given = [seat for other, seat in secret if other == counter and seat not in holders]
        values = [read_counter(dealt, counter, seat) for seat in holders]
        if counter.shuffled and given:  # the players still have the same values between them
            left = collections.Counter(read_counter(dealt, counter, s) for s in holders + given)
            left.subtract(read_counter(state, counter, seat) for seat in given)
            values = _shuffled(state, sorted(left.elements()))
        for seat, value in zip(holders, values, strict=False):
            write_counter(state, counter, seat, value)


def _is_dealt(secret: Counter) -> bool:
    """An internal counter that may be absent is for `Game.refresh` to fill in."""
    return not secret.derived and (secret.role != "internal" or secret.default is not None)


def _seal_moves(spec: PositionSpec, state: BaseState, problems: list[Problem]) -> None:
    """Put in the sealed moves, and give the decision to a player who has yet to seal one."""
    for seat, sealed in sorted(spec.sealed.items()):
        try:
            put_sealed(spec.setup, state, seat, sealed)
        except WorkbenchError as error:
            if not sealed.carried:
                problems.append(Problem(str(error), path=("players", seat, "sealed")))
    if spec.ending == NONE and spec.setup.game.phases[state.phase].sealed:
        if (waiting := next_to_seal(state)) is None:
            message = (
                "Every player has sealed a move or is eliminated. One must still have to choose."
            )
            problems.append(Problem(message, path=("players",)))
        else:
            state.to_move = waiting


def settled(position: Position, recorder: MoveRecorder | None = None) -> Transition:
    """Run a typed or edited position on to its next decision, if it is valid."""
    setup = position.setup
    recorder = recorder or MoveRecorder(setup)
    if not position.ending and not position.problems():
        state = position.copy_state()
        attach(state, recorder)
        setup.game.settle(setup, state)
        position = Position.of(setup, state)
    return Transition(position, tuple(recorder.events), tuple(recorder.results))


def _shuffled(state: BaseState, items: list[int]) -> list[int]:
    """`items` in an order drawn from the game's generator."""
    order = list(items)
    for index in range(1, len(order)):
        other = roll(state, index + 1)
        order[index], order[other] = order[other], order[index]
    return order


class _Dealer:
    """Places the named cards first, then the random ones, then the rest."""

    def __init__(self, spec: PositionSpec, state: BaseState, problems: list[Problem]) -> None:
        self._spec, self._state, self._problems = spec, state, problems
        self._setup: Setup = spec.setup
        self._free = list(range(state.card_count))
        self._slots = {place: self._slots_of(place) for place in self._setup.places}
        self._chosen: dict[Place, list[int | None]] = {}
        self._labelled: dict[int, int] = {}

    def place_cards(self) -> dict[int, int]:
        """Fill every zone, and return the id of the card with each label."""
        for place, slots in self._slots.items():
            self._chosen[place] = [self._claim(place, slot.face) for slot in slots]
        self._free = _shuffled(self._state, self._free)
        for place in sorted(self._slots, key=self._dealing_order):
            self._fill(place)
        for card in self._free:
            place = self._place_for_rest(card)
            self._slots[place].append(CardSpec())
            self._chosen[place].append(card)
        for place, slots in self._slots.items():
            laid = list(zip(slots, self._chosen[place], strict=True))
            for slot, chosen in laid[::-1] if place.zone.stack else laid:
                if chosen is not None:
                    self._lay(place, chosen, slot)
        return self._labelled

    def _dealt(self, place: Place) -> int:
        if place in self._spec.zones:
            return 0
        phase = self._setup.game.phases[self._state.phase].name
        return self._setup.game.dealt(self._setup, place.zone, phase)

    def _slots_of(self, place: Place) -> list[CardSpec]:
        return [*self._spec.zones.get(place, ()), *(CardSpec() for _ in range(self._dealt(place)))]

    def _dealing_order(self, place: Place) -> tuple[int, int, bool]:
        """The zones that accept the fewest cards are filled first."""
        return -place.zone.group, len(place.zone.holds), place.seat is None

    def _face(self, card: int) -> int:
        return self._state.cards[card].face

    def _kind(self, card: int) -> str:
        return self._setup.cards[self._face(card)].kind

    def _claim(self, place: Place, face: int | None) -> int | None:
        if face is None:
            return None
        card = next((card for card in self._free if self._face(card) == face), None)
        if card is None:
            name, count = self._setup.cards[face].name, self._setup.cards[face].count
            has = "only 1 copy" if count == 1 else f"only {count} copies" if count else "none"
            message = f"{name} is used more often than it exists: this game has {has}."
            self._problems.append(Problem(message, path=place.path))
        else:
            self._free.remove(card)
        return card

    def _fill(self, place: Place) -> None:
        chosen, size = self._chosen[place], place.zone.group
        if self._dealt(place) == ALL_THAT_FIT:
            chosen += [None] * len(self._fitting(place))
            self._slots[place] = [CardSpec() for _ in chosen]
        starts = [start for start in range(0, len(chosen), size) if None in chosen[start:][:size]]
        for start in sorted(starts, key=lambda start: chosen[start:][:size].count(None)):
            group = next(self._completions(place, chosen[start:][:size]), None)
            if group is None:
                self._problems.append(Problem(self._shortage(place, start), path=place.path))
                return
            chosen[start : start + size] = group
            self._free = [card for card in self._free if card not in group]

    def _shortage(self, place: Place, start: int) -> str:
        chosen = self._chosen[place]
        if named := [card for card in chosen[start:][: place.zone.group] if card is not None]:
            name = self._setup.cards[self._face(named[0])].name
            return f"No random card can go with {name} in {place.label}. Name the card."
        missing = plural(chosen.count(None), "more card")
        return f"There are not enough cards left for {place.label}: it needs {missing}."

    def _fitting(self, place: Place) -> list[int]:
        return [card for card in self._free if self._kind(card) in place.zone.holds]

    def _completions(self, place: Place, group: list[int | None]) -> Iterator[list[int]]:
        named = [self._face(card) for card in group if card is not None]
        whole = len(group) == place.zone.group > 1
        for extra in itertools.combinations(self._fitting(place), group.count(None)):
            if not whole or self._setup.game.group_fits(
                self._setup, named, [*map(self._face, extra)]
            ):
                rest = iter(extra)
                yield [next(rest) if card is None else card for card in group]

    def _place_for_rest(self, card: int) -> Place:
        rest, kind = self._spec.rest, self._kind(card)
        return rest if rest and kind in rest.zone.holds else self._setup.home(kind)

    def _lay(self, place: Place, number: int, slot: CardSpec) -> None:
        put(self._state, place.pile(self._state), number)
        card = self._state.cards[number]
        card.pinned, card.marks, card.arrived = slot.pinned, slot.marks, slot.arrived
        card.seen |= sum(1 << seat for seat in set(slot.seen_by))
        if self._spec.on_paper and slot.face is not None:
            card.seen |= NAMED
        elif self._spec.on_paper and place.zone.seen_by == "everyone":
            message = f'The cards in {place.label} lie face up, so give their names and not "?".'
            self._problems += {Problem(message, path=place.path)} - set(self._problems)
        for seat, shuffle in slot.lost.items():
            card.lost[seat] = shuffle
        for counter, value in slot.counters.items():
            counter.set(self._state, number, value)
        if slot.label and self._labelled.setdefault(slot.label, number) != number:
            message = f"Two cards have the label {slot.label}."
            self._problems.append(Problem(message, path=place.path))
