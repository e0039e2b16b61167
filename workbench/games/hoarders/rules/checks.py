"""When a card may be played or used. Each check returns the reasons against; `legal` uses them."""

from workbench.games.hoarders.chain.allowing import answer_refusals
from workbench.games.hoarders.chain.asking import answer_in, current_prompt
from workbench.games.hoarders.chain.reacting import holds_reaction
from workbench.games.hoarders.model import reasons
from workbench.games.hoarders.model.enums import (
    Ban,
    CardKind,
    Hoarding,
    Mark,
    Modifier,
    Phase,
    Timing,
    Verb,
)
from workbench.games.hoarders.model.queries import (
    ability_of,
    copy_to_use,
    in_play,
    kind_of,
    mover,
    printed,
    top_frame,
)
from workbench.games.hoarders.model.scope import scope_of
from workbench.games.hoarders.model.standing import bans_on, standing
from workbench.games.hoarders.model.state import State
from workbench.games.hoarders.rules.choices import (
    can_choose,
    choice_refusals,
    names_tokens,
    restrict_refusals,
)
from workbench.kit import ALLOWED, NONE, Move, contains, face_at, refuse_unless, rule

# By phase: the refusal of a move that belongs to another one.
_OUT_OF_PHASE = (
    reasons.DRAW_FIRST,
    reasons.STILL_HOARDING,
    reasons.NOW_PLAYING,
    reasons.ONLY_REACTIONS,
    reasons.MUST_DISCARD,
    reasons.STILL_DRAFTING,
    reasons.MUST_CHOOSE,
    reasons.ONLY_RESPONSES,
)


@rule
def _in_phase(state: State, allowed: bool, reason: int) -> int:
    """Unless the move is `allowed`, `reason` and the refusal that says what this phase is for."""
    return ALLOWED if allowed else _OUT_OF_PHASE[state.phase] | reason


@rule
def waits_for_done(state: State) -> bool:
    return state.phase in (Phase.HOARD, Phase.PLAY, Phase.REACT)


@rule
def _ban_refusals(state: State, ban: int) -> int:
    """H25: whether the mover's Restriction forbids it."""
    return refuse_unless(not bans_on(state, state.to_move) & ban, reasons.FORBIDDEN)


@rule
def _hoarding_refusals(state: State) -> int:
    may_go_on = state.rules.hoarding == Hoarding.EACH or not state.hoarded
    refusals = _in_phase(state, state.phase == Phase.HOARD, reasons.NOT_HOARD_PHASE)
    refusals |= refuse_unless(may_go_on, reasons.ONE_HOARDING)
    most = standing(state, state.to_move, Modifier.USE_LIMIT).least
    refusals |= refuse_unless(state.uses < most, reasons.OVER_THE_LIMIT)
    return refusals | _ban_refusals(state, Ban.HOARDING)


@rule
def timing_refusals(state: State, timing: int, kind: int) -> int:
    """Whether the mover may now use an ability with this timing, on a card of this kind."""
    if state.triggered:
        return ALLOWED
    if timing == Timing.HOARDING:
        return _hoarding_refusals(state)
    if timing == Timing.AUTOMATIC:
        return _in_phase(state, waits_for_done(state), ALLOWED) | reasons.BY_ITSELF
    if timing == Timing.RESPONSE:
        refusals = _in_phase(state, state.phase == Phase.RESPOND, reasons.NOTHING_TO_ANSWER)
    else:
        refusals = _in_phase(state, waits_for_done(state), reasons.NOT_ANYTIME)
    return refusals | (_ban_refusals(state, Ban.ANYTIME) if kind == CardKind.HOARDER else ALLOWED)


@rule
def _play_phase_refusals(state: State, face: int, kind: int) -> int:
    if state.phase == Phase.RESPOND:
        responds = (
            kind == CardKind.REACTION and ability_of(state, face, 0).timing == Timing.RESPONSE
        )
        return _in_phase(state, responds, ALLOWED)
    reacting = state.phase == Phase.REACT
    allowed = state.phase == Phase.PLAY or (reacting and kind == CardKind.REACTION)
    return _in_phase(state, allowed, refuse_unless(reacting, reasons.NOT_PLAY_PHASE))


@rule
def _limit_refusals(state: State, kind: int) -> int:
    """H8, H34: whether the mover has played as many cards, or Hoarders, as they may."""
    seat = state.to_move
    most = (
        state.rules.hoarders_per_turn + standing(state, seat, Modifier.HOARDER_PLAYS_CHANGE).total
    )
    has_room = state.hoarders_played < most or kind != CardKind.HOARDER
    may_go_on = state.plays < standing(state, seat, Modifier.PLAY_LIMIT).least or seat != state.turn
    return refuse_unless(has_room, reasons.HOARDER_LIMIT) | refuse_unless(
        may_go_on, reasons.OVER_THE_LIMIT
    )


@rule
def play_refusals(state: State, face: int) -> int:
    """Whether the mover may now play the card `face`, whatever it costs and asks for."""
    kind = kind_of(state, face)
    refusals = _play_phase_refusals(state, face, kind)
    if state.triggered:
        return refusals
    return refusals | _limit_refusals(state, kind) | _ban_refusals(state, Ban.PLAYING << kind)


@rule
def _can_use_now(state: State, face: int) -> bool:
    """Whether the mover can use an ability of their card `face`, other than by hoarding."""
    for option in range(printed(state, face).count if printed(state, face).anytime else 0):
        ability = ability_of(state, face, option)
        if (
            ability.timing != Timing.HOARDING
            and not timing_refusals(state, ability.timing, kind_of(state, face))
            and copy_to_use(state, face, option, True) != NONE
            and can_choose(state, ability, face)
        ):
            return True
    return False


@rule
def can_react(state: State) -> bool:
    """H13: whether the mover, in a react window, has any move but `done`.

    H31: in a deck with responses any Reaction will do, so that the two windows tell the same.
    """
    player = mover(state)
    if state.tables.has_responses and holds_reaction(state, state.to_move):
        return True
    for index in range(player.hand.size):
        face = face_at(state, player.hand, index)
        if (
            kind_of(state, face) == CardKind.REACTION
            and not play_refusals(state, face)
            and can_choose(state, ability_of(state, face, 0), face)
        ):
            return True
    for index in range(-player.restriction.size, player.hoarders.size):
        pile = player.restriction if index < 0 else player.hoarders
        face = face_at(state, pile, max(index, 0))
        if printed(state, face).anytime and _can_use_now(state, face):
            return True
    return False


@rule
def _used_up_refusals(state: State, face: int, timing: int) -> int:
    """Why no copy of `face` is left to use."""
    pile, refusals = in_play(state, state.to_move, kind_of(state, face)), ALLOWED
    for index in range(pile.size):
        card = state.cards[pile.cards[index]]
        if card.face == face:
            spent = reasons.JUST_ARRIVED if card.marks & Mark.NEW else reasons.ALREADY_USED
            refusals |= spent if timing == Timing.HOARDING else reasons.ANYTIME_USED
    return refusals or reasons.NOT_IN_PLAY


@rule
def _use_refusals(state: State, move: Move) -> int:
    face = printed(state, move.card)
    if face.kind >= CardKind.ACTION or move.option >= face.count:
        reason = reasons.NOT_IN_PLAY
        if face.kind == CardKind.HOARDER:
            reason = reasons.NOT_SIMULATED if face.manual else reasons.BY_ITSELF
        return _in_phase(state, state.phase == Phase.HOARD, ALLOWED) | reason
    ability = ability_of(state, move.card, move.option)
    refusals = timing_refusals(state, ability.timing, face.kind) | choice_refusals(
        state, ability, move
    )
    if copy_to_use(state, move.card, move.option, ability.timing != Timing.HOARDING) == NONE:
        refusals |= _used_up_refusals(state, move.card, ability.timing)
    return refusals


@rule
def _card_refusals(state: State, move: Move) -> int:
    player, kind = mover(state), kind_of(state, move.card)
    held = contains(state, player.holding, move.card)
    refusals = play_refusals(state, move.card)
    refusals |= refuse_unless(held or contains(state, player.hand, move.card), reasons.NOT_TO_PLAY)
    refusals |= refuse_unless(not (held and refusals & reasons.HOARDER_LIMIT), reasons.HELD_COUNTS)
    ability = printed(state, move.card).play
    if ability != NONE:
        return refusals | choice_refusals(state, state.tables.abilities[ability], move)
    plain = move.first == move.second == NONE and not names_tokens(move) and not move.cards[0]
    if kind != CardKind.RESTRICTION:
        return refusals | refuse_unless(plain and move.seat == NONE, reasons.NO_SUCH_CHOICE)
    refusals |= (
        reasons.RESTRICT_WHOM
        if move.seat == NONE
        else restrict_refusals(state, move.card, move.seat)
    )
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
    if move.verb == Verb.PASS:
        return _in_phase(state, state.phase == Phase.RESPOND, reasons.NOTHING_TO_ANSWER)
    if move.verb == Verb.CHOOSE:
        if state.phase != Phase.CHOOSE:
            return _in_phase(state, False, reasons.NO_QUESTION)
        scope = scope_of(top_frame(state))
        return answer_refusals(state, scope, current_prompt(state), answer_in(move))
    if move.verb == Verb.PICK:
        on_offer = refuse_unless(contains(state, state.draft, move.card), reasons.NOT_IN_DRAFT)
        return _in_phase(state, state.phase == Phase.DRAFT, ALLOWED) | on_offer
    timely = _in_phase(state, state.phase == Phase.END, reasons.NOT_END_PHASE)
    if contains(state, mover(state).hand, move.card):
        return timely
    held = contains(state, mover(state).holding, move.card)
    return timely | reasons.NOT_TO_DISCARD | refuse_unless(not held, reasons.HELD_STAYS)
