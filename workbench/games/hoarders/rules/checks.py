"""When a card may be played or used. Each check returns the reasons against; `legal` uses them."""

from workbench.games.hoarders.model import reasons
from workbench.games.hoarders.model.enums import Ban, CardKind, Hoarding, Mark, Phase, Timing, Verb
from workbench.games.hoarders.model.queries import ability_of, bans_on, kind_of, mover, printed
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.rules.choices import can_choose, choice_refusals, names_tokens
from workbench.kit import ALLOWED, NONE, Move, contains, face_at, refuse_unless, rule

# By phase: the refusal of a move that belongs to another one.
_OUT_OF_PHASE = (
    reasons.DRAW_FIRST,
    reasons.STILL_HOARDING,
    reasons.NOW_PLAYING,
    reasons.ONLY_REACTIONS,
    reasons.MUST_DISCARD,
    reasons.STILL_DRAFTING,
)


@rule
def _in_phase(state: State, allowed: bool, reason: int) -> int:
    """Unless the move is `allowed`, `reason` and the refusal that says what this phase is for."""
    return ALLOWED if allowed else _OUT_OF_PHASE[state.phase] | reason


@rule
def waits_for_done(state: State) -> bool:
    return state.phase in (Phase.HOARD, Phase.PLAY, Phase.REACT)


@rule
def copy_to_use(state: State, face: int, option: int, anytime: bool) -> int:
    """The index of the mover's Hoarder that would be used, or NONE if all are used up.

    An anytime ability takes a copy that can no longer hoard before one that can.
    """
    hoarders, found = mover(state).hoarders, NONE
    used_up = 0 if state.triggered else Mark.ANYTIME_USED << option if anytime else Mark.SPENT
    for index in range(hoarders.size):
        card = state.cards[hoarders.cards[index]]
        if card.face == face and not card.marks & used_up:
            if not anytime or card.marks & Mark.SPENT:
                return index
            found = index if found == NONE else found
    return found


@rule
def _ban_refusals(state: State, ban: int) -> int:
    """H25: whether the mover's Restriction forbids it."""
    return refuse_unless(not bans_on(state, state.to_move) & ban, reasons.FORBIDDEN)


@rule
def _hoarding_refusals(state: State) -> int:
    may_go_on = state.rules.hoarding == Hoarding.EACH or not state.hoarded
    refusals = _in_phase(state, state.phase == Phase.HOARD, reasons.NOT_HOARD_PHASE)
    refusals |= refuse_unless(may_go_on, reasons.ONE_HOARDING)
    return refusals | _ban_refusals(state, Ban.HOARDING)


@rule
def _anytime_refusals(state: State) -> int:
    refusals = _in_phase(state, waits_for_done(state), reasons.NOT_ANYTIME)
    return refusals | _ban_refusals(state, Ban.ANYTIME)


@rule
def timing_refusals(state: State, timing: int) -> int:
    """Whether the mover may now use an ability with this timing."""
    if state.triggered:
        return ALLOWED
    if timing == Timing.HOARDING:
        return _hoarding_refusals(state)
    if timing == Timing.ANYTIME:
        return _anytime_refusals(state)
    return _in_phase(state, waits_for_done(state), ALLOWED) | reasons.BY_ITSELF


@rule
def _play_phase_refusals(state: State, kind: int) -> int:
    reacting = state.phase == Phase.REACT
    allowed = state.phase == Phase.PLAY or (reacting and kind == CardKind.REACTION)
    return _in_phase(state, allowed, refuse_unless(reacting, reasons.NOT_PLAY_PHASE))


@rule
def play_refusals(state: State, kind: int) -> int:
    """Whether the mover may now play a card of this kind."""
    refusals = _play_phase_refusals(state, kind)
    if state.triggered:
        return refusals
    has_room = state.hoarders_played < state.rules.hoarders_per_turn
    refusals |= refuse_unless(has_room or kind != CardKind.HOARDER, reasons.HOARDER_LIMIT)
    return refusals | _ban_refusals(state, Ban.PLAYING << kind)


@rule
def restrict_refusals(state: State, seat: int) -> int:
    refusals = refuse_unless(state.players[seat].restriction.size == 0, reasons.ALREADY_RESTRICTED)
    return refusals | refuse_unless(
        state.rules.restrict_self or seat != state.to_move, reasons.NOT_ON_ONESELF
    )


@rule
def can_react(state: State) -> bool:
    """H13: whether the mover, in a react window, has any move but `done`."""
    hand, hoarders = mover(state).hand, mover(state).hoarders
    for index in range(hand.size):
        face = face_at(state, hand, index)
        if (
            kind_of(state, face) == CardKind.REACTION
            and not play_refusals(state, CardKind.REACTION)
            and can_choose(state, ability_of(state, face, 0), face)
        ):
            return True
    for index in range(hoarders.size):
        face = face_at(state, hoarders, index)
        if not printed(state, face).anytime:
            continue
        for option in range(printed(state, face).count):
            ability = ability_of(state, face, option)
            if (
                ability.timing == Timing.ANYTIME
                and not timing_refusals(state, Timing.ANYTIME)
                and copy_to_use(state, face, option, True) != NONE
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
            spent = reasons.JUST_ARRIVED if card.marks & Mark.NEW else reasons.ALREADY_USED
            refusals |= reasons.ANYTIME_USED if timing == Timing.ANYTIME else spent
    return refusals or reasons.NOT_IN_PLAY


@rule
def _use_refusals(state: State, move: Move) -> int:
    if kind_of(state, move.card) != CardKind.HOARDER:
        return _in_phase(state, state.phase == Phase.HOARD, ALLOWED) | reasons.NOT_IN_PLAY
    ability = ability_of(state, move.card, move.option)
    refusals = timing_refusals(state, ability.timing) | choice_refusals(state, ability, move)
    if copy_to_use(state, move.card, move.option, ability.timing == Timing.ANYTIME) == NONE:
        refusals |= _used_up_refusals(state, move.card, ability.timing)
    return refusals


@rule
def _card_refusals(state: State, move: Move) -> int:
    player, kind = mover(state), kind_of(state, move.card)
    held = contains(state, player.holding, move.card)
    refusals = play_refusals(state, kind)
    refusals |= refuse_unless(held or contains(state, player.hand, move.card), reasons.NOT_TO_PLAY)
    refusals |= refuse_unless(not (held and refusals & reasons.HOARDER_LIMIT), reasons.HELD_COUNTS)
    if kind >= CardKind.ACTION:
        return refusals | choice_refusals(state, ability_of(state, move.card, 0), move)
    plain = move.first == move.second == NONE and not names_tokens(move) and not move.cards[0]
    if kind != CardKind.RESTRICTION:
        return refusals | refuse_unless(plain and move.seat == NONE, reasons.NO_SUCH_CHOICE)
    refusals |= reasons.RESTRICT_WHOM if move.seat == NONE else restrict_refusals(state, move.seat)
    return refusals | refuse_unless(plain, reasons.NO_SUCH_CHOICE)


@rule
def refusals(state: State, move: Move) -> int:
    """Every reason to refuse `move`."""
    if move.verb == Verb.USE:
        return _use_refusals(state, move)
    if move.verb == Verb.PLAY:
        return _card_refusals(state, move)
    if move.verb == Verb.DRAW:
        return _in_phase(state, state.phase == Phase.DRAW, reasons.ONE_DRAW)
    if move.verb == Verb.DONE:
        return _in_phase(state, waits_for_done(state), ALLOWED)
    if move.verb == Verb.PICK:
        on_offer = refuse_unless(contains(state, state.draft, move.card), reasons.NOT_IN_DRAFT)
        return _in_phase(state, state.phase == Phase.DRAFT, ALLOWED) | on_offer
    timely = _in_phase(state, state.phase == Phase.END, reasons.NOT_END_PHASE)
    if contains(state, mover(state).hand, move.card):
        return timely
    held = contains(state, mover(state).holding, move.card)
    return timely | reasons.NOT_TO_DISCARD | refuse_unless(not held, reasons.HELD_STAYS)
