"""The moves that a game's verbs allow, before its own `refusals` has a say.

The same declarations give the list of legal moves, and the reasons against a move outside it.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import Any, NamedTuple

from workbench.engine.backend.compiling import rule
from workbench.engine.model.game import Game, Setup
from workbench.engine.model.moves import Move, Moves
from workbench.engine.model.refusals import ALLOWED, Refusal
from workbench.engine.model.state import NONE, BaseState, Pile
from workbench.engine.model.zones import Zone
from workbench.engine.ops.offers import offer
from workbench.engine.ops.piles import contains, face_at, find, pile_number
from workbench.engine.ops.turns import is_eliminated, is_opponent
from workbench.kit.verbs import CARD_BLANKS, THEIR, Verb

Lister = Callable[[Any, Moves], None]

_NOBODY, _OPPONENTS, _OTHERS, _ANYONE = range(4)  # whom a move can name
_NO_CARD, _ANY_CARD, _OWN_ZONE, _THEIR_ZONE = range(4)  # where a blank's cards come from
_TARGETS = {"opponents": _OPPONENTS, "others": _OTHERS, "anyone": _ANYONE}
_SKIP = -2


class _Source(NamedTuple):
    """A blank's pile is number `first + seat * stride` of `Setup.places`."""

    kind: int
    first: int = 0
    stride: int = 0


def _source(zones: Sequence[Zone], verb: Verb, blank: str) -> _Source:
    if blank not in verb.sources:
        return _Source(_ANY_CARD if blank in verb.blanks else _NO_CARD)
    name = verb.sources[blank].removeprefix(THEIR)
    shared, own = ([zone.name for zone in zones if zone.per_player == p] for p in (False, True))
    if name in shared:
        return _Source(_OWN_ZONE, shared.index(name))
    kind = _OWN_ZONE if name == verb.sources[blank] else _THEIR_ZONE
    return _Source(kind, len(shared) + 1 + own.index(name), len(own))


@rule
def _pile(state: BaseState, source: _Source, seat: int) -> Pile:
    holder = seat if source.kind == _THEIR_ZONE else state.to_move
    return pile_number(state, source.first + holder * source.stride)


@rule
def _count(state: BaseState, source: _Source, seat: int) -> int:
    if source.kind == _NO_CARD:
        return 1
    if source.kind == _ANY_CARD:
        return state.engine_tables.face_count
    return _pile(state, source, seat).size


@rule
def _face(state: BaseState, source: _Source, seat: int, index: int) -> int:
    """The face at `index`, or _SKIP for a copy of an earlier one."""
    if source.kind == _NO_CARD:
        return NONE
    if source.kind == _ANY_CARD:
        return index
    pile = _pile(state, source, seat)
    face = face_at(state, pile, index)
    return _SKIP if state.engine_tables.has_copies and find(state, pile, face) < index else face


@rule
def _may_name(state: BaseState, targets: int, seat: int) -> bool:
    if targets == _OPPONENTS:
        return is_opponent(state, state.to_move, seat)
    if targets == _NOBODY:
        return True
    return not is_eliminated(state, seat) and (targets == _ANYONE or seat != state.to_move)


def _targets(verb: Verb) -> int:
    return _TARGETS[verb.targets] if "player" in verb.blanks else _NOBODY


def _verb_lister(zones: Sequence[Zone], verb: Verb, refusals: Callable[[Any, Move], int]) -> Lister:
    """Compiled, all that is read from `verb` is constant, so loops over unused blanks vanish."""
    number, targets = verb.number, _targets(verb)
    phase = NONE if verb.phase is None else int(verb.phase)
    cards, firsts, seconds = (_source(zones, verb, blank) for blank in CARD_BLANKS)
    options, least, most = max(1, len(verb.options)), verb.amounts[0], verb.amounts[-1]

    def offer_each(state: Any, moves: Moves, seat: int, card: int, first: int, second: int) -> None:
        for option in range(options):
            for amount in range(least, most + 1):
                move = offer(moves, number, card, first, second)
                move.seat, move.option, move.amount = seat, option, amount
                if refusals(state, move) != ALLOWED:
                    moves.count -= 1

    def offer_with(state: Any, moves: Moves, seat: int, card: int) -> None:
        for one in range(_count(state, firsts, seat)):
            first = _face(state, firsts, seat, one)
            for other in range(0 if first == _SKIP else _count(state, seconds, seat)):
                second = _face(state, seconds, seat, other)
                if second != _SKIP:
                    offer_each(state, moves, seat, card, first, second)

    def offer_all(state: Any, moves: Moves) -> None:
        if phase != NONE and state.phase != phase:
            return
        for seat in range(1 if targets == _NOBODY else state.seats):
            for index in range(_count(state, cards, seat) * _may_name(state, targets, seat)):
                card = _face(state, cards, seat, index)
                if card != _SKIP:
                    offer_with(state, moves, seat, card)

    return offer_all


def _both(one: Lister, other: Lister) -> Lister:
    def offer_both(state: Any, moves: Moves) -> None:
        one(state, moves)
        other(state, moves)

    return offer_both


def move_lister(game: Game[Any], verbs: Sequence[Verb]) -> Lister:
    """A rule function that offers each move that `verbs` allow and the game does not refuse."""
    return reduce(_both, (_verb_lister(game.zones, v, game.program.refusals) for v in verbs))


def verb_refusals(
    game: Game[Any], setup: Setup, state: BaseState, verb: Verb, move: Move
) -> Iterator[Refusal]:
    """Why `verb` does not allow `move`. These cite the rule of the phase, or of the zone."""
    phase = game.phases[state.phase]
    if verb.phase not in (None, state.phase):
        yield Refusal((phase.rule,), f"That is no move of the {_literal(phase.name)} phase")
    if not _may_name(state, _targets(verb), move.seat):
        name = _literal(setup.names[move.seat])
        cause = "is out of the game" if is_eliminated(state, move.seat) else "is no opponent"
        yield Refusal((phase.rule,), f"{name} {cause}")
    for blank, zone_name in verb.sources.items():
        source, face = _source(game.zones, verb, blank), getattr(move, blank)
        if not contains(state, _pile(state, source, move.seat), face):
            holder = move.seat if source.kind == _THEIR_ZONE else state.to_move
            place = setup.place(zone_name.removeprefix(THEIR), holder if source.stride else None)
            sentence = f"{setup.cards[face].name} is not in {place.label}"
            yield Refusal((place.zone.rule,), _literal(sentence))


def _literal(text: str) -> str:
    """`text` for a sentence whose braces are blanks."""
    return text.replace("{", "{{").replace("}", "}}")
