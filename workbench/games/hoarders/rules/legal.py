"""Listing the legal moves of Hoarders. An ability's choices are built up in `moves.draft`."""

from workbench.games.hoarders.model.card_tables import MAX_CARDS, Ability
from workbench.games.hoarders.model.enums import (
    COLOURS,
    CardKind,
    Colour,
    Flow,
    Mark,
    Phase,
    Target,
    Timing,
    Verb,
)
from workbench.games.hoarders.model.moves import set_given, set_taken
from workbench.games.hoarders.model.queries import ability_of, kind_of, mover, printed, trade_of
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.rules import checks, choices
from workbench.games.hoarders.rules.choices import give_refusals, most_to_take, take_refusals
from workbench.kit import NONE, Move, Moves, Pile, face_at, find, offer, offer_draft, reset, rule


@rule
def _first_copy(state: State, pile: Pile, index: int) -> int:
    """The face at `index`, or NONE if an earlier card has it too: copies make one move."""
    face = face_at(state, pile, index)
    return face if find(state, pile, face) == index else NONE


@rule
def _offer_exchanges(state: State, moves: Moves, ability: Ability, amount: int) -> None:
    draft, seat, yellows, blues, reds = moves.draft, moves.draft.seat, NONE, NONE, NONE
    for given in range(COLOURS):
        if give_refusals(state, ability, seat, given, amount):
            continue
        if yellows == NONE:
            yellows = most_to_take(state, ability, seat, Colour.YELLOW)
            blues, reds = (
                most_to_take(state, ability, seat, Colour.BLUE),
                most_to_take(state, ability, seat, Colour.RED),
            )
        set_given(draft, given, amount)
        for yellow in range(yellows + 1):
            for blue in range(max(0, amount - yellow - reds), min(blues, amount - yellow) + 1):
                set_taken(draft, Colour.YELLOW, yellow)
                set_taken(draft, Colour.BLUE, blue)
                set_taken(draft, Colour.RED, amount - yellow - blue)
                offer_draft(moves)
        set_given(draft, given, 0)


@rule
def _offer_conversions(state: State, moves: Moves, ability: Ability, limit: int) -> None:
    draft = moves.draft
    for given in range(COLOURS):
        most = 0
        while most < limit and not give_refusals(state, ability, NONE, given, most + 1):
            most += 1
        for taken in range(COLOURS if most else 0):
            if taken == given:
                continue
            for amount in range(1, min(most, most_to_take(state, ability, NONE, taken)) + 1):
                set_given(draft, given, amount)
                set_taken(draft, taken, amount)
                offer_draft(moves)
            set_given(draft, given, 0)
            set_taken(draft, taken, 0)


@rule
def _offer_takings(state: State, moves: Moves, ability: Ability) -> None:
    """Complete the draft with each choice of `giving` and `taking`."""
    draft = moves.draft
    if ability.targets & Target.DISCARDED:
        for index in range(state.discard.size):
            draft.second = _first_copy(state, state.discard, index)
            if draft.second != NONE:
                offer_draft(moves)
        return
    if ability.trade == NONE:
        offer_draft(moves)
        return
    trade = trade_of(state, ability)
    if trade.flow == Flow.EXCHANGE:
        _offer_exchanges(state, moves, ability, trade.amount)
    elif trade.flow == Flow.CONVERSION:
        _offer_conversions(state, moves, ability, trade.amount)
    else:
        for colour in range(COLOURS):
            if not take_refusals(state, ability, draft.seat, colour, trade.amount):
                set_taken(draft, colour, trade.amount)
                offer_draft(moves)
                set_taken(draft, colour, 0)


@rule
def _offer_targets(state: State, moves: Moves, ability: Ability) -> None:
    draft = moves.draft
    if not ability.targets & Target.SEAT:
        _offer_takings(state, moves, ability)
        return
    for seat in range(state.seats):
        if choices.seat_refusals(state, ability, seat):
            continue
        draft.seat, hoarders = seat, state.players[seat].hoarders
        if not ability.targets & Target.HOARDER:
            _offer_takings(state, moves, ability)
            continue
        for index in range(hoarders.size):
            draft.first = face = _first_copy(state, hoarders, index)
            if face != NONE and not choices.hoarder_refusals(state, draft.card, seat, face):
                _offer_takings(state, moves, ability)


@rule
def _lowest_above(state: State, pile: Pile, floor: int, lowest: int) -> int:
    for index in range(pile.size):
        face = face_at(state, pile, index)
        if floor < face < lowest:
            lowest = face
    return lowest


@rule
def _fill_discards(state: State, draft: Move, ability: Ability, slot: int, floor: int) -> bool:
    """Name the lowest spare faces above `floor` from `slot` on. False if there are too few."""
    player = mover(state)
    while slot < ability.discards:
        face = _lowest_above(state, player.hand, floor, MAX_CARDS)
        if ability.from_holding:
            face = _lowest_above(state, player.holding, floor, face)
        if face == MAX_CARDS:
            return False
        spare = choices.spare_copies(state, ability, draft.card, face)
        for _ in range(min(spare, ability.discards - slot)):
            draft.cards[slot] = face + 1
            slot += 1
        floor = face
    return True


@rule
def _offer_ability(state: State, moves: Moves, verb: int, face: int, option: int) -> None:
    ability, draft = ability_of(state, face, option), moves.draft
    if ability.plain:
        move = offer(moves, verb, face)
        move.option, move.seat = option, NONE
        return
    if not ability.free and choices.cost_refusals(state, ability, face):
        return
    reset(draft, verb, face, NONE, NONE)
    draft.option, draft.seat = option, NONE
    due = choices.discards_due(state, ability)
    if due:
        _fill_discards(state, draft, ability, 0, NONE)
    while True:
        _offer_targets(state, moves, ability)
        # Count on to the next set of discards, the last slot fastest.
        slot = due - 1
        while slot >= 0 and not _fill_discards(state, draft, ability, slot, draft.cards[slot] - 1):
            slot -= 1
        if slot < 0:
            return


@rule
def _offer_uses(state: State, moves: Moves) -> None:
    hoarders = mover(state).hoarders
    hoarding = not checks.timing_refusals(state, Timing.HOARDING)
    for index in range(hoarders.size):
        card = state.cards[hoarders.cards[index]]
        face, row = card.face, printed(state, card.face)
        may_hoard = hoarding and (state.triggered or not card.marks & Mark.SPENT)
        for option in range(row.count if may_hoard or row.anytime else 0):
            timing = ability_of(state, face, option).timing
            timely = (
                may_hoard
                if timing == Timing.HOARDING
                else not checks.timing_refusals(state, timing)
            )
            if timely and checks.copy_to_use(state, face, option) == index:
                _offer_ability(state, moves, Verb.USE, face, option)


@rule
def _offer_card(state: State, moves: Moves, face: int) -> None:
    kind = kind_of(state, face)
    if checks.play_refusals(state, kind):
        return
    if kind >= CardKind.ACTION:
        _offer_ability(state, moves, Verb.PLAY, face, 0)
    elif kind == CardKind.RESTRICTION:
        for seat in range(state.seats):
            if not checks.restrict_refusals(state, seat):
                offer(moves, Verb.PLAY, face).seat = seat
    else:
        offer(moves, Verb.PLAY, face).seat = NONE


@rule
def _offer_plays(state: State, moves: Moves) -> None:
    hand, holding = mover(state).hand, mover(state).holding
    for index in range(hand.size):
        face = _first_copy(state, hand, index)
        if face != NONE and find(state, holding, face) == NONE:
            _offer_card(state, moves, face)
    for index in range(holding.size):
        face = _first_copy(state, holding, index)
        if face != NONE:
            _offer_card(state, moves, face)


@rule
def _offer_each(state: State, moves: Moves, verb: int, pile: Pile) -> None:
    for index in range(pile.size):
        face = _first_copy(state, pile, index)
        if face != NONE:
            offer(moves, verb, face)


@rule
def legal(state: State, moves: Moves) -> None:
    if state.phase == Phase.DRAW:
        offer(moves, Verb.DRAW, NONE)
    elif state.phase == Phase.DRAFT:
        _offer_each(state, moves, Verb.PICK, state.draft)
    elif state.phase == Phase.END:
        _offer_each(state, moves, Verb.DISCARD, mover(state).hand)
    else:
        if state.phase != Phase.HOARD:
            _offer_plays(state, moves)
        _offer_uses(state, moves)
        offer(moves, Verb.DONE, NONE)
