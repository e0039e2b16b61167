"""The events of the turn and of `ops`. An effect that has its own event declares it."""

from workbench.games.hoarders.model.enums import COLOUR_NAMES
from workbench.kit import EventKinds

KINDS = EventKinds()
_add = KINDS.add


def about_tokens(name: str, rule: str, sentence: str) -> int:
    """Declare an event whose `{word}` is a colour."""
    return _add(name, rule, sentence, words=COLOUR_NAMES)


PICKED = _add("picked", "H20", "{player} picks {card}.")
DRAFT_ENDED = _add("draft_ended", "H20", "The draft is over. {amount:Hoarder} left go in the deck.")
DEALT = _add("dealt", "H20", "{player} is dealt {amount:card}.")

TURN_BEGAN = _add("turn_began", "H1", "It is {player}'s turn.")
DREW = _add("drew", "H5", "{player} draws {card}.")
RESHUFFLED = _add("reshuffled", "H5", "The discard pile is shuffled into a draw pile of {amount}.")
NOTHING_TO_DRAW = _add("nothing_to_draw", "H5", "There is no card for {player} to draw.")
HOARDED = _add("hoarded", "H6", "{player} uses ability {amount} of {card}.")
HOARDING_DONE = _add("hoarding_done", "H6", "{player} is done hoarding.")
PLAYED_HOARDER = _add("played_hoarder", "H8", "{player} puts {card} into play.")
PLAYED_HELD = _add("played_held", "H21", "{player} puts {card} into play from the holding area.")
RESTRICTED = _add("restricted", "H9", "{player} plays {card} on {other}.", notable=True)
PLAYED = _add("played_action", "H11", "{player} plays {card}.")
RESOLVED = _add("resolved", "H11", "{card} goes to the discard pile.")
GOAL_DISCARDED = _add("goal_discarded", "H12", "{player} discards the old Goal, {card}.")
PLAYED_GOAL = _add(
    "played_goal", "H12", "{player} plays {card} face down.", unseen="a Goal", notable=True
)
PLAYING_DONE = _add("playing_done", "H13", "{player} is done playing cards.")
REACTED = _add("played_reaction", "H13", "{player} plays the reaction {card}.")
REACTING_DONE = _add("reacting_done", "H13", "{player} is done reacting.")
USED_ANYTIME = _add("used_anytime", "H14", "{player} uses anytime ability {amount} of {card}.")
DISCARDED = _add("discarded", "H15", "{player} discards {card}, being over the hand limit.")
GOAL_MET = _add("goal_met", "H15", "{player} reveals {card}, has met it, and wins.", notable=True)
STALLED = _add("stalled", "H16", "After {amount:round} the game has stalled.")
TURN_STALLED = _add("turn_stalled", "H16", "After {amount:move} in one turn the game has stalled.")

PAID = about_tokens("paid", "H7", "{player} pays {amount} {word}.")
PAID_CARD = _add("paid_card", "H7", "{player} discards {card} as the cost.")
PAID_HELD = _add("paid_held", "H22", "{player} discards {card} from the holding area as the cost.")
PAID_ITSELF = _add("paid_itself", "H7", "{player} removes {card} from play as the cost.")

GAINED = about_tokens("gained", "H3", "{player} gains {amount} {word}.")
POOL_SHORT = about_tokens(
    "pool_short", "H3", "The pool is out of {word}, so {player} misses {amount}."
)
BLOCKED = about_tokens("blocked", "H10", "{card} keeps {amount} {word} from {player}.")
LOST = about_tokens("lost", "H3", "{player} loses {amount} {word} to the pool.")
STOLE = about_tokens("stole", "H11", "{player} steals {amount} {word} from {other}.")
HAS_NONE = about_tokens("has_none", "H11", "{player} has no {word} to lose.")

DREW_EXTRA = _add("drew_extra", "H11", "{player} draws {card}.")
LOST_CARD = _add("lost_card", "H11", "{player} discards {card} at random.")
HAND_EMPTY = _add("hand_empty", "H7", "{player} has no card in hand to lose.")
TOOK_CARD = _add("took_card", "H23", "{player} takes {card} at random from {other}'s hand.")

UNMET = _add(
    "condition_unmet",
    "H23",
    "{player} has fewer than {amount}, so that part of the card is skipped.",
)
FIZZLED = _add("fizzled", "H23", "An effect of {player}'s card finds nothing to act on.")
SET_OFF = _add("set_off", "H24", "Ability {amount} of {player}'s {card} is set off.")
CHAIN_STOPPED = _add(
    "chain_stopped",
    "H24",
    "Abilities have been set off {amount} times in one move, so the chain stops.",
    notable=True,
)
DRAW_BLOCKED = _add("draw_blocked", "H25", "{card} keeps {player} from drawing.")

ANNOUNCED = _add("announced", "H27", "{player} plays {card}.")
ANNOUNCED_ON = _add("announced_on", "H27", "{player} aims {card} at {other}.")
NO_ROOM = _add("no_room", "H27", "{card} cannot be put on {player}.")
UNPAID = _add("unpaid", "H27", "{player} cannot pay for an ability of {card}.")
CHOSE_PLAYER = _add("chose_player", "H28", "{player} chooses {other}.")
NAMED_COLOUR = about_tokens("named_colour", "H28", "{player} names {word}.")
CHOSE_NONE = _add("chose_none", "H28", "{player} chooses none.")
WILL_GIVE = about_tokens("will_give", "H28", "{player} chooses to give {amount} {word}.")
CHOSE_OPTION = _add("chose_option", "H28", "{player} chooses option {amount} of {card}.")
ANSWERED = _add(
    "answered", "H28", "{player} {word} the offer of {card}.", words=("takes", "declines")
)
SKIPPED_IF = _add("if_skipped", "H23", "A condition on {card} is not met.")
ROLLED = _add("rolled", "H29", "{player} rolls a {amount}.")
RESPONDED = _add("responded", "H31", "{player} responds with {card}.", notable=True)
PASSED = _add("passed", "H31", "{player} does not respond.")
WOULD_GAIN = _add("would_gain", "H31", "{player} is about to gain {amount:token}.")
WOULD_LOSE = _add("would_lose", "H31", "{other} is about to lose {amount:token}.")
WOULD_TAKE = _add("would_take", "H31", "{player} is about to take {amount:token} from {other}.")
WOULD_REMOVE = _add("would_remove", "H31", "{other}'s {card} is about to leave play.")
WOULD_DRAW = _add("would_draw", "H31", "{player} is about to draw.")
WOULD_WIN = _add("would_win", "H31", "{player} reveals {card}, and is about to win.", notable=True)
NO_WIN = _add("no_win", "H31", "{player} does not win after all.", notable=True)
TOO_DEEP = _add(
    "chain_too_long", "H33", "The chain is too long, so a part of it is left out.", notable=True
)
PROTECTED = _add("protected", "H34", "{card} protects {player}.")
GAIN_CHANGED = about_tokens(
    "gain_changed", "H34", "Because of other cards, {player} receives {amount} {word} instead."
)
LASTING_BEGAN = _add("lasting_began", "H35", "A lasting effect of {card} begins for {player}.")
LASTING_ENDED = _add("lasting_ended", "H35", "The effect of {card} ends for {player}.")
EXPIRED = _add("expired", "H35", "{player}'s {card} has run out of turns, so it is discarded.")
SKIP_NAMES = ("draw", "hoard phase", "play phase", "turn")  # by `Skip`
SKIPPED = _add("skipped", "H35", "{player} skips the {word}.", words=SKIP_NAMES)
EXTRA_TURN = _add("extra_turn", "H35", "{player} takes an extra turn.")
RELEASED = about_tokens("released", "H36", "{amount} {word} on {card} return to the pool.")
