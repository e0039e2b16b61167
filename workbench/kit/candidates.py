"""The moves that a game's verbs allow, before its own `refusals` has a say.

The same declarations give the list of legal moves, and the reasons against a move outside it.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import Any, NamedTuple

from workbench.engine.backend.compiling import rule
from workbench.engine.model.game import Game, GameSetup
from workbench.engine.model.moves import Move, Moves
from workbench.engine.model.records import blank
from workbench.engine.model.refusals import Refusal
from workbench.engine.model.state import NONE, BaseState, Pile
from workbench.engine.model.zones import Zone
from workbench.engine.ops.offers import new_move, offer
from workbench.engine.ops.piles import contains, face_at, find, pile_number
from workbench.engine.ops.turns import is_eliminated, is_opponent
from workbench.kit.verbs import CARD_BLANKS, THEIR, Verb

Lister = Callable[[Any, Moves], None]
Cards = tuple[int, int, int]  # the faces for `{card}`, `{first}` and `{second}`

_NOBODY, _OPPONENTS, _OTHERS, _ANYONE = range(4)  # whom a move can name
_NO_CARD, _ANY_CARD, _OWN_ZONE, _THEIR_ZONE = range(4)  # where a blank's cards come from
_TARGETS = {"opponents": _OPPONENTS, "others": _OTHERS, "anyone": _ANYONE}
_MOST_TRIED = 200  # moves for each target, in explaining why a card cannot be used


class _Source(NamedTuple):
    """A blank's pile is number `first + seat * stride` of `Setup.places`."""

    kind: int
    first: int = 0
    stride: int = 0


def _source(zones: Sequence[Zone], verb: Verb, field: str) -> _Source:
    if field not in verb.sources:
        return _Source(_ANY_CARD if field in verb.blanks else _NO_CARD)
    name = verb.sources[field].removeprefix(THEIR)
    zones = [zone for zone in zones if not zone.optional]
    shared, own = ([zone.name for zone in zones if zone.per_player == p] for p in (False, True))
    if name in shared:
        return _Source(_OWN_ZONE, shared.index(name))
    kind = _OWN_ZONE if name == verb.sources[field] else _THEIR_ZONE
    return _Source(kind, len(shared) + 1 + own.index(name), len(own))


@rule
def _pile(state: BaseState, source: _Source, seat: int) -> Pile:
    holder = seat if source.kind == _THEIR_ZONE else state.to_move
    return pile_number(state, source.first + holder * source.stride)


@rule
def _count(state: BaseState, source: _Source, pile: Pile) -> int:
    if source.kind == _NO_CARD:
        return 1
    return state.engine_tables.face_count if source.kind == _ANY_CARD else pile.size


@rule
def _face(state: BaseState, source: _Source, pile: Pile, index: int) -> int:
    if source.kind == _NO_CARD:
        return NONE
    return index if source.kind == _ANY_CARD else face_at(state, pile, index)


@rule
def _is_repeat(state: BaseState, source: _Source, pile: Pile, index: int) -> bool:
    """Whether a copy of the card at `index` comes before it."""
    if source.kind in (_NO_CARD, _ANY_CARD) or not state.engine_tables.has_copies:
        return False
    return find(state, pile, face_at(state, pile, index)) < index


@rule
def _may_name(state: BaseState, targets: int, seat: int) -> bool:
    if targets == _OPPONENTS:
        return is_opponent(state, state.to_move, seat)
    if targets == _NOBODY:
        return True
    return not is_eliminated(state, seat) and (targets == _ANYONE or seat != state.to_move)


def _targets(verb: Verb) -> int:
    return _TARGETS[verb.targets] if "player" in verb.blanks else _NOBODY


@rule
def _offer(moves: Moves, verb: int, cards: Cards, seat: int, option: int, amount: int) -> Move:
    move = offer(moves, verb, cards[0], cards[1], cards[2])
    move.seat, move.option, move.amount = seat, option, amount
    return move


def _completer(game: Game[Any], verb: Verb) -> Callable[[Any, Moves, Cards, int], None]:
    """A rule function that tries a move's cards and seat with each option and amount."""
    refusals, if_able, number = game.program.refusals, game.refusals.if_able, verb.number
    options, least, most = max(1, len(verb.options)), verb.amounts[0], verb.amounts[-1]

    def complete(state: Any, moves: Moves, cards: Cards, seat: int) -> None:
        for option in range(options):
            for amount in range(least, most + 1):
                # A move stays if its refusals are all `if_able`, and no other move has lesser.
                count, excused = moves.count, moves.excused
                found = refusals(state, _offer(moves, number, cards, seat, option, amount))
                is_refused = found & ~if_able != 0
                moves.count = count + (found == excused and not is_refused)
                if found < excused and not is_refused:
                    moves.count, moves.excused = 0, found
                    _offer(moves, number, cards, seat, option, amount)

    return complete


def _verb_lister(game: Game[Any], verb: Verb) -> Lister:
    """Compiled, all that is read from `verb` is constant, so loops over unused blanks vanish."""
    targets, complete = _targets(verb), _completer(game, verb)
    phase = NONE if verb.phase is None else int(verb.phase)
    mains, firsts, seconds = (_source(game.zones, verb, field) for field in CARD_BLANKS)

    def with_card(state: Any, moves: Moves, card: int, seat: int) -> None:
        first_pile, second_pile = _pile(state, firsts, seat), _pile(state, seconds, seat)
        for one in range(_count(state, firsts, first_pile)):
            if not _is_repeat(state, firsts, first_pile, one):
                first = _face(state, firsts, first_pile, one)
                for other in range(_count(state, seconds, second_pile)):
                    if not _is_repeat(state, seconds, second_pile, other):
                        second = _face(state, seconds, second_pile, other)
                        complete(state, moves, (card, first, second), seat)

    def offer_all(state: Any, moves: Moves) -> None:
        if phase != NONE and state.phase != phase:
            return
        for seat in range(1 if targets == _NOBODY else state.seats):
            pile = _pile(state, mains, seat)
            for index in range(_count(state, mains, pile) * _may_name(state, targets, seat)):
                if not _is_repeat(state, mains, pile, index):
                    with_card(state, moves, _face(state, mains, pile, index), seat)

    return offer_all


def _both(one: Lister, other: Lister) -> Lister:
    def offer_both(state: Any, moves: Moves) -> None:
        one(state, moves)
        other(state, moves)

    return offer_both


def move_lister(game: Game[Any], verbs: Sequence[Verb]) -> Lister:
    """A rule function that offers each move that `verbs` allow and the game does not refuse."""
    offer_all = reduce(_both, (_verb_lister(game, verb) for verb in verbs))
    if_able = game.refusals.if_able

    def legal(state: Any, moves: Moves) -> None:
        moves.excused = if_able
        offer_all(state, moves)

    return legal


def excused_refusals(game: Game[Any], state: BaseState) -> int:
    """The `if_able` refusals that do not hold here, because no move avoids them."""
    moves = blank(Moves)
    game.move_lister(state, moves)
    return moves.excused


def moves_with(game: Game[Any], state: BaseState, verb: Verb, face: int) -> Iterator[Move]:
    """Each way to fill the other blanks of `verb` when `face` is its `{card}`, legal or not."""

    def faces(field: str, seat: int) -> Sequence[int]:
        source = _source(game.zones, verb, field)
        pile = _pile(state, source, seat)
        found = (_face(state, source, pile, index) for index in range(_count(state, source, pile)))
        return list(dict.fromkeys(found)) or [face]  # from an empty zone, any card is refused

    seats: Sequence[int] = [NONE]
    if "player" in verb.blanks:
        everyone = range(state.seats)
        seats = [seat for seat in everyone if _may_name(state, _targets(verb), seat)] or everyone
    for seat in seats:
        cards = faces("first", seat), faces("second", seat)
        blanks = itertools.product(*cards, verb.amounts, range(max(1, len(verb.options))))
        for first, second, amount, option in itertools.islice(blanks, _MOST_TRIED):
            move = new_move(verb.number, face, first, second)
            move.seat, move.option, move.amount = seat, option, amount
            yield move


def verb_refusals(
    game: Game[Any], setup: GameSetup, state: BaseState, verb: Verb, move: Move
) -> Iterator[Refusal]:
    """Why `verb` does not allow `move`. These cite the rule of the phase, or of the zone."""
    phase = game.phases[state.phase]
    if verb.phase not in (None, state.phase):
        yield Refusal((phase.rule,), f"That cannot be done in the {_literal(phase.name)} phase")
    if not _may_name(state, _targets(verb), move.seat):
        name = _literal(setup.names[move.seat])
        cause = "is out of the game" if is_eliminated(state, move.seat) else "is not an opponent"
        yield Refusal((phase.rule,), f"{name} {cause}")
    for field, zone_name in verb.sources.items():
        source, face = _source(game.zones, verb, field), getattr(move, field)
        if not contains(state, _pile(state, source, move.seat), face):
            holder = move.seat if source.kind == _THEIR_ZONE else state.to_move
            place = setup.place(zone_name.removeprefix(THEIR), holder if source.stride else None)
            sentence = f"{setup.cards[face].name} is not in {place.label}"
            yield Refusal((place.zone.rule,), _literal(sentence))


def _literal(text: str) -> str:
    """`text` for a sentence whose braces are blanks."""
    return text.replace("{", "{{").replace("}", "}}")
