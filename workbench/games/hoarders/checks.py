"""When a card may be played or used. Each check returns the reasons against; `legal` uses them."""

from workbench.games.hoarders import card_tables as b
from workbench.games.hoarders import reasons as no
from workbench.games.hoarders import state as s
from workbench.games.hoarders.choices import can_choose, choice_refusals, names_tokens
from workbench.games.hoarders.state import State, ability_of, bans_on, kind_of, mover
from workbench.kit import ALLOWED, NONE, Move, contains, face_at, refuse_unless, rule

# By phase: the refusal of a move that belongs to another one.
_OUT_OF_PHASE = (
    no.DRAW_FIRST,
    no.STILL_HOARDING,
    no.NOW_PLAYING,
    no.ONLY_REACTIONS,
    no.MUST_DISCARD,
    no.STILL_DRAFTING,
)


@rule
def _in_phase(state: State, allowed: bool, bar: int) -> int:
    return ALLOWED if allowed else _OUT_OF_PHASE[state.phase] | bar


@rule
def waits_for_done(state: State) -> bool:
    return state.phase in (s.HOARDING, s.PLAYING, s.REACTING)


@rule
def copy_to_use(state: State, face: int, option: int) -> int:
    """The index of the mover's Hoarder that would be used, or NONE if all are used up.

    An anytime ability takes a copy that can no longer hoard before one that can.
    """
    hoarders, found = mover(state).hoarders, NONE
    anytime = ability_of(state, face, option).timing == b.ANYTIME
    used_up = 0 if state.triggered else s.ANYTIME_USED << option if anytime else s.SPENT
    for index in range(hoarders.size):
        card = state.cards[hoarders.cards[index]]
        if card.face == face and not card.marks & used_up:
            if not anytime or card.marks & s.SPENT:
                return index
            found = index if found == NONE else found
    return found


@rule
def timing_refusals(state: State, timing: int) -> int:
    """Whether the mover may now use an ability with this timing."""
    if state.triggered:
        return ALLOWED
    if timing == b.AUTOMATIC:
        return _in_phase(state, waits_for_done(state), ALLOWED) | no.BY_ITSELF
    bans = bans_on(state, state.to_move)
    if timing == b.ANYTIME:
        refusals = _in_phase(state, waits_for_done(state), no.NOT_ANYTIME)
        return refusals | refuse_unless(not bans & b.NO_ANYTIME, no.FORBIDDEN)
    refusals = _in_phase(state, state.phase == s.HOARDING, no.NOT_HOARD_PHASE)
    refusals |= refuse_unless(
        state.rules.hoarding == s.EACH_HOARDER or not state.hoarded, no.ONE_HOARDING
    )
    return refusals | refuse_unless(not bans & b.NO_HOARDING, no.FORBIDDEN)


@rule
def play_refusals(state: State, kind: int) -> int:
    """Whether the mover may now play a card of this kind."""
    reacting = state.phase == s.REACTING
    allowed = state.phase == s.PLAYING or (reacting and kind == b.REACTION)
    refusals = _in_phase(state, allowed, refuse_unless(reacting, no.NOT_PLAY_PHASE))
    if state.triggered:
        return refusals
    if kind == b.HOARDER:
        refusals |= refuse_unless(
            state.hoarders_played < state.rules.hoarders_per_turn, no.HOARDER_LIMIT
        )
    return refusals | refuse_unless(
        not bans_on(state, state.to_move) & b.NO_PLAYING << kind, no.FORBIDDEN
    )


@rule
def restrict_refusals(state: State, seat: int) -> int:
    refusals = refuse_unless(state.players[seat].restriction.size == 0, no.ALREADY_RESTRICTED)
    return refusals | refuse_unless(
        state.rules.restrict_self or seat != state.to_move, no.NOT_ON_ONESELF
    )


@rule
def can_react(state: State) -> bool:
    """H13: whether the mover, in a react window, has any move but `done`."""
    player = mover(state)
    for index in range(player.hand.size):
        face = face_at(state, player.hand, index)
        if (
            kind_of(state, face) == b.REACTION
            and not play_refusals(state, b.REACTION)
            and can_choose(state, ability_of(state, face, 0), face)
        ):
            return True
    for index in range(player.hoarders.size):
        face = face_at(state, player.hoarders, index)
        if not state.book.faces[face].anytime:
            continue
        for option in range(state.book.faces[face].count):
            ability = ability_of(state, face, option)
            if (
                ability.timing == b.ANYTIME
                and not timing_refusals(state, b.ANYTIME)
                and copy_to_use(state, face, option) != NONE
                and can_choose(state, ability, face)
            ):
                return True
    return False


@rule
def _used_up_refusals(state: State, face: int, timing: int) -> int:
    """Why no copy of `face` is left to use."""
    hoarders, refusals = mover(state).hoarders, ALLOWED
    for index in range(hoarders.size):
        card = state.cards[hoarders.cards[index]]
        if card.face == face:
            spent = no.JUST_ARRIVED if card.marks & s.NEW else no.ALREADY_USED
            refusals |= no.ANYTIME_USED if timing == b.ANYTIME else spent
    return refusals or no.NOT_IN_PLAY


@rule
def _use_refusals(state: State, move: Move) -> int:
    if kind_of(state, move.card) != b.HOARDER:
        return _in_phase(state, state.phase == s.HOARDING, ALLOWED) | no.NOT_IN_PLAY
    ability = ability_of(state, move.card, move.option)
    refusals = timing_refusals(state, ability.timing) | choice_refusals(state, ability, move)
    if copy_to_use(state, move.card, move.option) == NONE:
        refusals |= _used_up_refusals(state, move.card, ability.timing)
    return refusals


@rule
def _card_refusals(state: State, move: Move) -> int:
    player, kind = mover(state), kind_of(state, move.card)
    held = contains(state, player.holding, move.card)
    refusals = play_refusals(state, kind)
    refusals |= refuse_unless(held or contains(state, player.hand, move.card), no.NOT_TO_PLAY)
    refusals |= refuse_unless(not (held and refusals & no.HOARDER_LIMIT), no.HELD_COUNTS)
    if kind >= b.ACTION:
        return refusals | choice_refusals(state, ability_of(state, move.card, 0), move)
    plain = move.first == move.second == NONE and not names_tokens(move) and not move.cards[0]
    if kind != b.RESTRICTION:
        return refusals | refuse_unless(plain and move.seat == NONE, no.NO_SUCH_CHOICE)
    refusals |= no.RESTRICT_WHOM if move.seat == NONE else restrict_refusals(state, move.seat)
    return refusals | refuse_unless(plain, no.NO_SUCH_CHOICE)


@rule
def refusals(state: State, move: Move) -> int:
    """Every reason to refuse `move`."""
    if move.verb == s.USE:
        return _use_refusals(state, move)
    if move.verb == s.PLAY:
        return _card_refusals(state, move)
    if move.verb == s.DRAW:
        return _in_phase(state, state.phase == s.DRAWING, no.ONE_DRAW)
    if move.verb == s.DONE:
        return _in_phase(state, waits_for_done(state), ALLOWED)
    if move.verb == s.PICK:
        on_offer = refuse_unless(contains(state, state.draft, move.card), no.NOT_IN_DRAFT)
        return _in_phase(state, state.phase == s.DRAFTING, ALLOWED) | on_offer
    timely = _in_phase(state, state.phase == s.ENDING, no.NOT_END_PHASE)
    if contains(state, mover(state).hand, move.card):
        return timely
    held = contains(state, mover(state).holding, move.card)
    return timely | no.NOT_TO_DISCARD | refuse_unless(not held, no.HELD_STAYS)
