"""Writing a game's declarations into a blank state, where compiled code can read them."""

import ctypes
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from workbench.engine.model.counters import write_counter
from workbench.engine.model.game import Game, GameSetup
from workbench.engine.model.records import Constants, address_of, blank, size_of, store_number
from workbench.engine.model.state import EVERYONE, MAX_SPANS, NONE, BaseState, Pile
from workbench.engine.model.zones import Place

_SMALLEST_GAP = 128  # bytes; it is quicker to copy a smaller one than to skip it


def fill(
    state: BaseState,
    game: Game[Any],
    setup: GameSetup,
    places: Sequence[Place],
    kinds: Sequence[str],
) -> None:
    """Fill in all that the declarations decide. The cards lie in no pile yet."""
    state.seats, state.bytes, state.round = len(setup.names), size_of(state), 1
    state.ending = state.winner = state.resume = state.resume_seat = NONE
    _write_piles(state, places, kinds)
    _write_cards(state, game, setup, kinds)
    _write_counters(state, game)
    _write_traits(state, game, setup)
    _write_manual_cards(state, game, setup)
    _write_spans(state, game)
    rules: Any = getattr(state, "rules", None)
    for switch in game.switches:
        if hasattr(rules, switch.name):
            store_number(rules, switch.name, switch.encode(setup.switches[switch.name]))


def _mask(flags: Iterable[bool]) -> int:
    return sum(flag << index for index, flag in enumerate(flags))


def _write_piles(state: BaseState, places: Sequence[Place], kinds: Sequence[str]) -> None:
    state.pile_count = len(places)
    for place in places:
        pile, seen_by = place.pile(state), place.zone.seen_by
        pile.holds = _mask(kind in place.zone.holds for kind in kinds)
        pile.private = seen_by == "owner"
        pile.audience = {"everyone": EVERYONE, "owner": 1 << (place.seat or 0)}.get(seen_by, 0)
        state.pile_offsets[place.number] = address_of(pile) - address_of(state)


def _write_cards(state: Any, game: Game[Any], setup: GameSetup, kinds: Sequence[str]) -> None:
    for face, card in enumerate(setup.cards):
        for _ in range(card.count):
            copy = state.cards[state.card_count]
            copy.face, copy.kind = face, 1 << kinds.index(card.kind)
            state.card_count += 1
        for column in game.columns:
            value = column.parse(card.values.get(column.name, column.default))
            store_number(state.faces[face], column.name, column.encode(value))


def _write_counters(state: BaseState, game: Game[Any]) -> None:
    tables = state.engine_tables
    for counter in game.all_counters:
        holders: Sequence[int | None] = range(state.seats) if counter.per_player else [None]
        for holder in holders:
            write_counter(state, counter, holder, counter.default)
        if counter.seen_by != "everyone":
            secret = tables.secrets[tables.secret_count]
            tables.secret_count += 1
            secret.count, secret.owner_sees = len(holders), counter.seen_by == "owner"
            secret.offsets[: len(holders)] = [counter.offset(state, holder) for holder in holders]
            secret.low, secret.high = counter.values[0], counter.values[-1]
            secret.shuffled = counter.shuffled


def _write_traits(state: BaseState, game: Game[Any], setup: GameSetup) -> None:
    tables = state.engine_tables
    tables.scored, tables.eliminates = game.scored, game.eliminates
    tables.shares_wins = game.shares_wins or game.scored
    tables.face_count = len(setup.cards)
    tables.has_copies = any(card.count > 1 for card in setup.cards)
    tables.sealed_phases = _mask(phase.sealed for phase in game.phases)
    tables.chain_phases = _mask(phase.in_chain for phase in game.phases)
    tables.stalled_endings = _mask(ending.stalled for ending in game.endings)
    teams = [game.team_of(setup, seat) for seat in range(state.seats)]
    tables.teams[: state.seats] = [_mask(other == own for other in teams) for own in teams]


def _write_manual_cards(state: BaseState, game: Game[Any], setup: GameSetup) -> None:
    tables = state.engine_tables
    for face, card in enumerate(setup.cards):
        if card.count and not card.simulated:
            tables.manual_faces[face] = 1
            tables.manual_verbs = sum({1 << verb for verb in game.play_verbs})


def _write_spans(state: BaseState, game: Game[Any]) -> None:
    tables = state.engine_tables
    layout: Any = game.layout
    spans = _spans(layout, state.card_count, bool(game.card_counters))
    tables.span_count = len(spans)
    for index, span in enumerate(spans):
        tables.spans[index].start, tables.spans[index].length = span.start, len(span)


@lru_cache(maxsize=64)
def _spans(layout: Any, cards: int, has_card_counters: bool) -> tuple[range, ...]:
    """The bytes that a move can change: all but constants, and the room for absent cards."""
    state, by_card = blank(layout), ("cards", "on_cards") if has_card_counters else ("cards",)
    gaps = sorted(_unchanging(state, cards, by_card), key=lambda gap: -len(gap))
    kept = [gap for gap in gaps[: MAX_SPANS - 1] if len(gap) >= _SMALLEST_GAP]
    spans, base = [], address_of(state)
    start, end = base, base + size_of(state)
    for gap in [*sorted(kept, key=lambda gap: gap.start), range(end, end)]:
        if gap.start > start:
            spans.append(range(start - base, gap.start - base))
        start = gap.stop
    return tuple(spans)


def _unchanging(part: Any, cards: int, by_card: Sequence[str]) -> Iterator[range]:
    """The addresses within a record, or a list, that no move writes to.

    The lists named in `by_card` are used only as far as there are `cards`.
    """
    is_list = isinstance(part, ctypes.Array)
    layout = getattr(part._type_ if is_list else part, "_layout", None)
    if layout is None:
        return
    if issubclass(layout, Constants):
        yield range(address_of(part), address_of(part) + size_of(part))
    elif is_list:
        for item in part:
            yield from _unchanging(item, cards, by_card)
    else:
        for name, _ in part._fields_:
            field = getattr(part, name)
            if name in by_card and issubclass(layout, Pile | BaseState):
                used = cards * ctypes.sizeof(field._type_)
                yield range(address_of(field) + used, address_of(field) + size_of(field))
            else:
                yield from _unchanging(field, cards, by_card)
