"""Listing the legal moves of Hoarders. An ability's choices are built up in `moves.draft`."""

from workbench.games.hoarders.chain.allowing import next_answer
from workbench.games.hoarders.chain.answers import answer_at
from workbench.games.hoarders.chain.asking import current_prompt, write_answer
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
from workbench.games.hoarders.model.queries import (
    ability_of,
    copy_to_use,
    mover,
    printed,
    top_frame,
    trade_of,
)
from workbench.games.hoarders.model.scope import scope_of
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.rules import checks
from workbench.games.hoarders.rules.choices import (
    cost_refusals,
    discards_due,
    give_refusals,
    most_to_take,
    names_itself,
    restrict_refusals,
    seat_refusals,
    spare_copies,
    spare_tokens,
)
from workbench.kit import (
    NONE,
    Move,
    Moves,
    Pile,
    contains,
    face_at,
    find,
    offer,
    offer_draft,
    reset,
    rule,
)


@rule
def _first_copy(state: State, pile: Pile, index: int, earlier: int) -> tuple[int, int]:
    """The face at `index`, or NONE if an earlier card has it too: copies make one move.

    `earlier` has a bit for each earlier face, and is returned with this one's. Faces share bits, so
    the pile is searched, but only if the bit is set.
    """
    face = face_at(state, pile, index)
    bit = 1 << (face & 31)
    is_first = not earlier & bit or find(state, pile, face) == index
    return face if is_first else NONE, earlier | bit


@rule
def _offer_exchanges(state: State, moves: Moves, ability: Ability, amount: int) -> None:
    seat = moves.draft.seat
    yellows = most_to_take(state, ability, seat, Colour.YELLOW)
    blues = most_to_take(state, ability, seat, Colour.BLUE)
    reds = most_to_take(state, ability, seat, Colour.RED)
    for colour in range(COLOURS):
        if give_refusals(state, ability, seat, colour, amount):
            continue
        for yellow in range(yellows + 1):
            for blue in range(max(0, amount - yellow - reds), min(blues, amount - yellow) + 1):
                move = offer_draft(moves)
                set_given(move, colour, amount)
                set_taken(move, Colour.YELLOW, yellow)
                set_taken(move, Colour.BLUE, blue)
                set_taken(move, Colour.RED, amount - yellow - blue)


@rule
def _offer_conversions(state: State, moves: Moves, ability: Ability, limit: int) -> None:
    for old in range(COLOURS):
        most = min(limit, spare_tokens(state, ability, old))
        for new in range(COLOURS):
            if new == old or most <= 0:
                continue
            for amount in range(1, min(most, most_to_take(state, ability, NONE, new)) + 1):
                move = offer_draft(moves)
                set_given(move, old, amount)
                set_taken(move, new, amount)


@rule
def _offer_takings(state: State, moves: Moves, ability: Ability) -> None:
    """Complete the draft with each choice of `giving` and `taking`."""
    if ability.targets & Target.DISCARDED:
        earlier = 0
        for index in range(state.discard.size):
            face, earlier = _first_copy(state, state.discard, index, earlier)
            if face != NONE:
                offer_draft(moves).second = face
        return
    trade = trade_of(state, ability)
    if trade.flow == Flow.EXCHANGE:
        _offer_exchanges(state, moves, ability, trade.amount)
    elif trade.flow == Flow.CONVERSION:
        _offer_conversions(state, moves, ability, trade.amount)
    else:
        for colour in range(COLOURS):
            if most_to_take(state, ability, moves.draft.seat, colour):
                set_taken(offer_draft(moves), colour, trade.amount)


@rule
def _offer_completions(state: State, moves: Moves, ability: Ability) -> None:
    """Offer the draft, whose targets are filled in, in each way that is left to choose."""
    if ability.trade != NONE or ability.targets & Target.DISCARDED:
        _offer_takings(state, moves, ability)
    else:
        offer_draft(moves)


@rule
def _offer_seats(state: State, moves: Moves, ability: Ability) -> None:
    """Complete the draft with each seat, and each Hoarder there if one is asked for."""
    draft = moves.draft
    for seat in range(state.seats):
        if seat_refusals(state, ability, draft.card, seat):
            continue
        draft.seat, hoarders, earlier = seat, state.players[seat].hoarders, 0
        if not ability.targets & Target.HOARDER:
            _offer_completions(state, moves, ability)
            continue
        for index in range(hoarders.size):
            face, earlier = _first_copy(state, hoarders, index, earlier)
            if face != NONE and not names_itself(state, draft.card, seat, face):
                draft.first = face
                _offer_completions(state, moves, ability)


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
        spare = spare_copies(state, ability, draft.card, face)
        for _ in range(min(spare, ability.discards - slot)):
            draft.cards[slot] = face + 1
            slot += 1
        floor = face
    return True


@rule
def _offer_choices(state: State, moves: Moves, ability: Ability) -> None:
    """Complete the draft with each set of discards, and each choice that follows."""
    draft, due = moves.draft, discards_due(state, ability)
    slot, floor = 0, NONE
    while slot >= 0:
        if due == 0 or _fill_discards(state, draft, ability, slot, floor):
            if ability.targets & Target.SEAT:
                _offer_seats(state, moves, ability)
            else:
                _offer_completions(state, moves, ability)
            slot = due
        # Count on to the next set of discards, the last slot fastest.
        slot -= 1
        floor = draft.cards[max(slot, 0)] - 1


@rule
def _offer_ability(state: State, moves: Moves, verb: int, face: int, ability: Ability) -> None:
    draft, option = moves.draft, ability.option
    if ability.plain:
        move = offer(moves, verb, face)
        move.option, move.seat = option, NONE
    elif ability.free or not cost_refusals(state, ability, face):
        reset(draft, verb, face, NONE, NONE)
        draft.option, draft.seat = option, NONE
        _offer_choices(state, moves, ability)


@rule
def _is_due(state: State, ability: Ability, face: int, index: int) -> bool:
    """Whether the copy at `index` may now be used for an ability other than hoarding."""
    is_timely = not checks.timing_refusals(state, ability.timing, printed(state, face).kind)
    return is_timely and copy_to_use(state, face, ability.option, True) == index


@rule
def _offer_uses(state: State, moves: Moves, pile: Pile) -> None:
    is_time = state.phase == Phase.HOARD or state.triggered
    hoarding = is_time and not checks.timing_refusals(state, Timing.HOARDING, CardKind.HOARDER)
    earlier = 0  # as in `_first_copy`, for the cards that may hoard
    for index in range(pile.size):
        card = state.cards[pile.cards[index]]
        face, row = card.face, printed(state, card.face)
        may_hoard = hoarding and (state.triggered or not card.marks & Mark.SPENT)
        if may_hoard:
            bit = 1 << (face & 31)
            may_hoard = not earlier & bit or copy_to_use(state, face, 0, False) == index
            earlier |= bit
        for option in range(row.count if may_hoard or row.anytime else 0):
            ability = ability_of(state, face, option)
            hoards = ability.timing == Timing.HOARDING or (
                state.triggered and ability.timing == Timing.AUTOMATIC  # any copy will do
            )
            if may_hoard if hoards else _is_due(state, ability, face, index):
                _offer_ability(state, moves, Verb.USE, face, ability)


@rule
def _offer_card(state: State, moves: Moves, face: int) -> None:
    row = printed(state, face)
    if checks.play_refusals(state, face):
        return
    if row.play != NONE:
        _offer_ability(state, moves, Verb.PLAY, face, state.tables.abilities[row.play])
    elif row.kind == CardKind.RESTRICTION:
        for seat in range(state.seats):
            if not restrict_refusals(state, face, seat):
                offer(moves, Verb.PLAY, face).seat = seat
    else:
        offer(moves, Verb.PLAY, face).seat = NONE


@rule
def _offer_plays(state: State, moves: Moves) -> None:
    """A card that is both in the hand and in the holding area is played from the holding area."""
    player = mover(state)
    hand, holding, earlier = player.hand, player.holding, 0
    for index in range(hand.size):
        face, earlier = _first_copy(state, hand, index, earlier)
        if face != NONE and not contains(state, holding, face):
            _offer_card(state, moves, face)
    earlier = 0
    for index in range(holding.size):
        face, earlier = _first_copy(state, holding, index, earlier)
        if face != NONE:
            _offer_card(state, moves, face)


@rule
def _offer_each(state: State, moves: Moves, verb: int, pile: Pile) -> None:
    earlier = 0
    for index in range(pile.size):
        face, earlier = _first_copy(state, pile, index, earlier)
        if face != NONE:
            offer(moves, verb, face)


@rule
def _offer_answers(state: State, moves: Moves) -> None:
    scope, prompt = scope_of(top_frame(state)), current_prompt(state)
    index = next_answer(state, scope, prompt, 0)
    while index != NONE:
        write_answer(offer(moves, Verb.CHOOSE, NONE), answer_at(state, prompt, index))
        index = next_answer(state, scope, prompt, index + 1)


@rule
def legal(state: State, moves: Moves) -> None:
    if state.phase == Phase.DRAW:
        offer(moves, Verb.DRAW, NONE)
    elif state.phase == Phase.DRAFT:
        _offer_each(state, moves, Verb.PICK, state.draft)
    elif state.phase == Phase.END:
        _offer_each(state, moves, Verb.DISCARD, mover(state).hand)
    elif state.phase == Phase.CHOOSE:
        _offer_answers(state, moves)
    else:
        if state.phase != Phase.HOARD:
            _offer_plays(state, moves)
        _offer_uses(state, moves, mover(state).hoarders)
        if state.tables.restrictions_act:
            _offer_uses(state, moves, mover(state).restriction)
        offer(moves, Verb.PASS if state.phase == Phase.RESPOND else Verb.DONE, NONE)
