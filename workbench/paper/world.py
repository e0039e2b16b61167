"""A working state in which an unknown card or counter is guessed when a rule first reads it."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

from workbench.engine.backend.primitives import copy_bytes, number_at
from workbench.engine.model.moves import Move
from workbench.engine.model.records import blank, size_of, to_bytes
from workbench.engine.model.state import MAX_CARDS, BaseState, CardState, Pile
from workbench.engine.model.zones import Place
from workbench.engine.ops.chance import LAST_SHUFFLE
from workbench.engine.ops.observer import attach
from workbench.engine.play.lazy_cards import LazyCard, overlay
from workbench.engine.play.lazy_counters import Bag, LazyCounters
from workbench.engine.play.position import Position
from workbench.engine.play.unknowns import NAMED, RECORD, Unknowns
from workbench.paper.guessing import Guess, Guesser, Variable
from workbench.paper.readers import CardReader, present_reader

Placement = tuple[Place, int]  # an unknown card of that zone has this face

_DEPTHS_APART = 2  # so many of the cards that are read in a stack may each play another part


class Impossible(Exception):
    """The guesses of a trial contradict the record."""


class World:
    """`state` is for the rules, and `real` is the same bytes with no guessing.

    A card gets a face by exchanging stand-ins with another card, so the deck is always whole.
    """

    def __init__(self, position: Position) -> None:
        self.setup, self.position = position.setup, position
        self.unknown_before = position.unknown or Unknowns()
        self._start, self.real = position.copy_state(), position.copy_state()
        # It would make the engine read a whole hand, only to keep the seats' memories of copies.
        self._start.engine_tables.has_copies = False
        self._counters = LazyCounters(self.setup, self.real, partial(_CounterGuesses, self))
        sealed_moves = _SealedMoves(self)
        self.state = overlay(
            self.real, sealed_moves=sealed_moves, **self._counters.state_attributes()
        )
        self.cards: list[CardState] = self.real.cards[: self.real.card_count]
        self.piles = {place: place.pile(self.real) for place in self.setup.places}
        self._lazy_cards = [
            cast(CardState, LazyCard(card, partial(self._read, number)))
            for number, card in enumerate(self.cards)
        ]
        self._kinds = {card.face: card.kind for card in self.cards}
        self._first_homes = {
            card: place
            for place, pile in self.piles.items()
            for card in pile.cards[: pile.size]
            if not self.cards[card].seen & NAMED
        }
        self._first_cards = [
            self._lazy_cards[number] if number in self._first_homes else card
            for number, card in enumerate(self.cards)
        ]
        self.pending_texts: dict[Hashable, str] = {}  # for `views`
        self._first_faces = {card: self.cards[card].face for card in self._first_homes}
        tables, start = self.real.engine_tables, size_of(blank(BaseState))
        spans = (
            (max(s.start, start), s.start + s.length) for s in tables.spans[: tables.span_count]
        )
        self._own_spans = [memoryview(cast(Any, self.real)).cast("B")[a:b] for a, b in spans]
        self.reset(Guesser())

    def reset(
        self,
        guesser: Guesser,
        spoken: Collection[int] = (),
        *,
        checking: bool = False,
        moving: bool = False,
        pretend: Sequence[int] = (),
    ) -> None:
        """Go back to the position, for a trial in which `guesser` makes the guesses.

        No guess is one of the faces that a move has `spoken` of, where it could be taken for the
        card that was meant. While `checking` a move, that is anywhere. While `moving`, it is noted
        which guesses combine. With `pretend`, the cards that are read get those faces, and all
        further ones the last, however few copies there are.
        """
        copy_bytes(self.real, self._start, 0, self._start.bytes)
        attach(self.state, None)
        self.state.cards = self._first_cards.copy()
        self._counters.hide_at(self.unknown_before.counters)
        self._homes = dict(self._first_homes)  # where each card lay when it was last unknown
        self.unknown = set(self._homes)
        self._undecided = dict(self._first_faces)  # the face of each one's stand-in
        self.unknown_sealed = set(self.unknown_before.sealed)
        self.read_sealed: Callable[[int], None] = lambda seat: None
        self.guesses: dict[Variable, Guess] = {}
        self.cards_read = Counter[Place]()
        self.tested: set[int | None] = set()
        self.moment = 0
        self._guesser, self._spoken, self._checking = guesser, spoken, checking
        self._moving, self._pretend, self._shuffles = moving, list(pretend), Counter[int]()

    def guess(
        self, variable: Variable, group: Hashable, values: Sequence[int], combines: bool = True
    ) -> int:
        if len(values) == 1:
            return values[0]
        value = self._guesser.choose(variable, group, values)
        self.guesses[variable] = Guess(value, tuple(values), group, self.moment, combines)
        return value

    def combine(self, variable: Variable) -> None:
        """Count an earlier guess as made now, by a rule that may combine it with others."""
        if (guess := self.guesses.get(variable)) and not guess.combines:
            del self.guesses[variable]
            self.guesses[variable] = guess._replace(moment=self.moment, combines=True)

    # Cards

    def variable_of(self, card: int) -> Variable:
        return "card", card + MAX_CARDS * self._shuffles[card]

    def faces_for(self, card: int) -> list[int]:
        """The faces that an unknown card could have."""
        return self._fitting(card, {self.cards[other].face for other in self.unknown})

    def _fitting(self, card: int, faces: set[int]) -> list[int]:
        holds, kinds = self.piles[self._homes[card]].holds, self._kinds
        return [face for face in sorted(faces) if kinds[face] & holds]

    def place_of(self, card: int) -> Place | None:
        """Where it lies now. A rule may have lifted it."""
        places = self.piles.items()
        return next((place for place, pile in places if card in pile.cards[: pile.size]), None)

    def known_faces(self, place: Place) -> list[int]:
        pile = self.piles[place]
        return [self.cards[c].face for c in pile.cards[: pile.size] if c not in self.unknown]

    def name(self, card: int, face: int) -> None:
        """Let the record know that `card` is `face`."""
        if card not in self._undecided and self.cards[card].face != face:
            if face not in self._spoken:  # or else it was only kept from being guessed
                raise Impossible
            self._undecided[card] = self.cards[card].face
        if card in self._undecided and not self._give(card, face):
            raise Impossible
        self.unknown.discard(card)
        self.cards[card].seen |= NAMED

    def place(self, placements: Sequence[Placement], *, named: bool = True) -> None:
        """Give each face to an unknown card of its zone: the top one, or the one held longest."""
        for place, face in placements:
            pile = self.piles[place]
            cards = [card for card in pile.cards[: pile.size] if card in self._undecided]
            cards = cards[::-1] if place.zone.stack else cards
            lost = [self.cards[c].lost[RECORD] for c in self._copies(face)]
            if not (cards and lost):
                raise Impossible
            card = next((card for card in cards if self._since(card) >= min(lost)), cards[0])
            if named:
                self.name(card, face)
            elif not self._give(card, face):
                raise Impossible

    def shuffle(self, pile: Pile) -> None:
        """Forget the cards of a pile that has been shuffled, except that they went into it."""
        cards = pile.cards[: pile.size]
        place = self.place_of(cards[0]) if cards else None
        for card in cards if place else ():
            if card not in self.unknown:
                self.cards[card].lost[RECORD] = self.real.shuffles
            self.forget(card, cast(Place, place))
            self._undecided[card] = self.cards[card].face
            self._shuffles[card] += 1
            self.state.cards[card] = self._lazy_cards[card]

    def forget(self, card: int, place: Place) -> None:
        self.unknown.add(card)
        self._homes[card] = place

    def _copies(self, face: int) -> list[int]:
        return [card for card, stand_in in self._undecided.items() if stand_in == face]

    def _since(self, card: int) -> int:
        """The last shuffle whose cards can have reached this card's place."""
        return self.cards[card].arrived if self.piles[self._homes[card]].private else LAST_SHUFFLE

    def _read(self, card: int) -> None:
        tests = self.setup.game.single_card_tests
        reader = present_reader(tests) if self._moving else CardReader(None, combines=False)
        if reader.search and card in self.unknown and self._is_found_elsewhere(*reader.search):
            if self._undecided.get(card) == reader.search.face:
                self._decide(card, combines=False, avoids={reader.search.face})
        elif card in self._undecided:
            self.tested.update(() if reader.combines else [self._homes[card].seat])
            self._decide(card, reader.combines, avoids=() if reader.combines else self._spoken)
        elif reader.combines and card in self.unknown:
            self.combine(self.variable_of(card))
        guess = self.guesses.get(self.variable_of(card))
        if self._moving and (card in self._undecided or (guess and not guess.combines)):
            self.state.cards[card] = self._lazy_cards[card]  # another rule may yet read it

    def _is_found_elsewhere(self, pile: Pile, face: int) -> bool:
        """Whether a search can pass over the pile's unknown cards, whatever they are."""
        named = (self.cards[c].face for c in pile.cards[: pile.size] if c not in self.unknown)
        return face in named or all(self.cards[card].face != face for card in self.unknown)

    def _decide(self, card: int, combines: bool, avoids: Collection[int]) -> None:
        """Guess its face: if it can be helped, not one that it `avoids` and that lies beside it."""
        place = self._homes[card]
        depth = min(self.cards_read[place], _DEPTHS_APART) if place.zone.stack else 0
        self.cards_read[place] += 1
        if self._pretend and self._kinds[self._pretend[0]] & self.piles[place].holds:
            face = self._pretend.pop(0) if self._pretend[1:] else self._pretend[0]
            self.cards[card].face, self.cards[card].kind = face, self._kinds[face]
            del self._undecided[card]
            return
        faces = self._fitting(card, set(self._undecided.values()))
        named_here = set(self.known_faces(place)).intersection(avoids) if avoids else ()
        avoided = self._spoken if self._checking else named_here
        for allowed in (
            [f for f in faces if f not in avoided],
            [f for f in faces if f in named_here],
        ):
            while allowed:
                face = self.guess(self.variable_of(card), (place.number, depth), allowed, combines)
                if self._give(card, face):
                    return
                allowed.remove(face)
        raise Impossible

    def _give(self, card: int, face: int) -> bool:
        """Give `face` to an undecided card, if all the others can still lie where they do."""
        since = self._since(card)

        def best_first(copy: int) -> tuple[bool, int, bool]:
            lost = self.cards[copy].lost[RECORD]
            return lost > since, -lost, copy != card

        for copy in sorted(self._copies(face), key=best_first):
            if not self._fits(copy, card):
                return False
            # A third card helps where the two cannot simply change places.
            for third in (copy, *self._undecided):
                if self._fits(card, third) and self._fits(third, copy):
                    self._exchange(copy, third)
                    self._exchange(card, third)
                    del self._undecided[card]
                    self.state.cards[card] = self.cards[card]
                    return True
        return False

    def _fits(self, stand_in: int, card: int) -> bool:
        return bool(self.cards[stand_in].kind & self.piles[self._homes[card]].holds)

    def _exchange(self, one: int, other: int) -> None:
        a, b = self.cards[one], self.cards[other]
        a.face, b.face, a.kind, b.kind = b.face, a.face, b.kind, a.kind
        a.lost[RECORD], b.lost[RECORD] = b.lost[RECORD], a.lost[RECORD]
        self._undecided[one], self._undecided[other] = a.face, b.face

    # The result

    def own_fields(self) -> bytes:
        """The bytes that a move can change, beyond those that every game has."""
        return b"".join(self._own_spans)

    def secrets(self) -> dict[int, int | None]:
        """The value of each secret counter by its offset, or None if no rule has used it."""
        counters = self._counters
        return {
            offset: number_at(self.real, offset) if counters.is_decided(offset) else None
            for offset in counters.offsets
        }

    def finish(self) -> bytes:
        """The state as a position holds it. This ends the trial."""
        self._guesser, self.guesses = Guesser(), {}
        for offset in self._counters.offsets:
            self._counters.decide(offset)
        for card in self.unknown:
            self.cards[card].seen &= ~NAMED
        self.real.engine_tables.has_copies = self.position.state.engine_tables.has_copies
        return to_bytes(self.real)


@dataclass(frozen=True)
class _CounterGuesses:
    world: World
    offset: int

    def draw(self, bag: Bag) -> tuple[int, Bag]:
        index = bag.index(self._guess(sorted(set(bag))))
        return bag[index], bag[:index] + bag[index + 1 :]

    def pick(self, bound: int) -> int:
        return self._guess(range(bound))

    def _guess(self, values: Sequence[int]) -> int:
        variable = "counter", self.offset
        return self.world.guess(variable, variable, values)


@dataclass(frozen=True)
class _SealedMoves:
    """Takes the place of `state.sealed_moves`, and has an unknown one guessed when it is read."""

    world: World

    def __getitem__(self, seat: int) -> Move:
        world = self.world
        if seat in world.unknown_sealed and world.real.sealed_seats >> seat & 1:
            world.read_sealed(seat)
        return world.real.sealed_moves[seat]

    def __setitem__(self, seat: int, move: Any) -> None:
        self.world.real.sealed_moves[seat] = move
