"""Every reason to refuse a move of Hoarders, with the rules that it cites."""

from workbench.kit import Refusals

REFUSALS = Refusals()
_add = REFUSALS.add

DRAW_FIRST = _add("H5", "{player} must first draw")
STILL_HOARDING = _add("H6", "In the hoard phase {player} can only use Hoarders or say done")
NOW_PLAYING = _add("H8", "In the play phase {player} can only play cards or say done")
ONLY_REACTIONS = _add("H13", "On another player's turn {player} can only react or say done")
MUST_DISCARD = _add("H15", "{player} must first discard down to the hand limit")
STILL_DRAFTING = _add("H20", "{player} must pick a Hoarder from the draft")

ONE_DRAW = _add("H5", "A player draws only at the start of their turn")
NOT_HOARD_PHASE = _add("H6", "A Hoarder hoards only in its owner's hoard phase")
NOT_PLAY_PHASE = _add("H8", "Cards are played in the play phase")
NOT_ANYTIME = _add(
    "H14", "An anytime ability is used in its owner's hoard or play phase, or as a reaction"
)
NOT_END_PHASE = _add("H15", "Cards are discarded at the end of a turn, down to the hand limit")
NOT_IN_DRAFT = _add("H20", "That card is not on offer in a draft")

NOT_IN_PLAY = _add("H6", "{player} has no such Hoarder in play")
ALREADY_USED = _add("H6", "That Hoarder has already been used in this turn")
JUST_ARRIVED = _add("H8", "A Hoarder cannot hoard in the turn in which it arrives")
ONE_HOARDING = _add("H6", "Only one Hoarder may hoard in a turn")
ANYTIME_USED = _add("H14", "That anytime ability has already been used in this turn")
BY_ITSELF = _add("H24", "That ability happens by itself")
NOT_TO_PLAY = _add("H8", "That card is not in {player}'s hand")
NOT_TO_DISCARD = _add("H15", "That card is not in {player}'s hand")
HOARDER_LIMIT = _add("H8", "{player} may play no more Hoarders in this turn")
HELD_COUNTS = _add("H21", "A Hoarder from the holding area counts toward that limit")
HELD_STAYS = _add("H22", "A card in the holding area cannot be discarded")
FORBIDDEN = _add("H25", "A Restriction or another card's effect forbids {player} to do that")

RESTRICT_WHOM = _add("H9", 'Say which player gets the Restriction, as in "on Bo"')
ALREADY_RESTRICTED = _add("H9", "That player already has a Restriction")
NOT_ON_ONESELF = _add("H9", "A Restriction may not be played on oneself")
CANNOT_RECEIVE = _add("H10", "A Restriction or another card keeps that colour from {player}")
CANNOT_HAND_OVER = _add(
    "H10", "A Restriction or another card keeps that colour from the other player"
)

CANNOT_PAY = _add("H7", "{player} has too few tokens to pay the cost")
TOO_FEW_CARDS = _add("H7", "{player} has too few other cards to pay the cost")
WRONG_DISCARDS = _add("H7", 'After the word "discarding", name as many cards as the cost asks for')
NOT_TO_SPARE = _add("H7", "The cost needs cards that {player} holds, besides the one played")
CONDITION_UNMET = _add("H23", "{player} does not meet the card's condition")
NO_SUCH_CHOICE = _add("H7", "The move names something that the card does not ask for")
NEEDS_PLAYER = _add("H7", 'Say which player is the target, as in "on Bo"')
NEEDS_ANOTHER = _add("H7", "The target must be another player")
NEEDS_HOARDER = _add("H7 H18", 'Say which Hoarder in play is the target, as in "on PLAYER\'s CARD"')
NOT_ITSELF = _add("H7 H18", "A Hoarder cannot be its own target")
NOT_RESTRICTED = _add("H7", "That player has no Restriction")
NEEDS_DISCARDED = _add("H7 H23", 'After the word "taking", name a card that is in the discard pile')
TARGET_HAS_NONE = _add("H7", "That player has no token of that colour")

NAME_THE_COLOUR = _add(
    "H7", 'After the word "taking", name one colour and the full number on the card'
)
BAD_CONVERSION = _add("H7", "Give one colour, up to the card's number, and take as many of another")
BAD_EXCHANGE = _add("H7 H19", "Give exactly the card's number in one colour, and take as many")
TOO_FEW_TO_CONVERT = _add("H7", "{player} has too few tokens to give")
TOO_FEW_TO_EXCHANGE = _add("H7 H19", "{player} has too few tokens to give")
TARGET_HAS_TOO_FEW = _add("H7 H19", "That player has too few of those tokens")
POOL_HAS_TOO_FEW = _add("H3", "The pool has too few tokens of that colour")

NOT_SIMULATED = _add("H26", "That card is not simulated, so make its effect by editing")
CANNOT_AFFORD = _add("H7 H27", "{player} cannot pay the whole cost")
NOTHING_TO_CHOOSE = _add("H7 H28", "There is nothing for the card to act on")
MUST_CHOOSE = _add("H28", "{player} must first make the choice that a card asks for")
NO_QUESTION = _add("H28", "No card asks for a choice")
WRONG_ANSWER = _add("H28", "That is not among the choices that the card gives")
WRONG_TOKENS = _add("H28", "Those are not the number or the colours of tokens that may be chosen")
ONLY_RESPONSES = _add("H31", "{player} may only respond, or pass")
NOTHING_TO_ANSWER = _add("H31", "Nothing is happening that this card could respond to")
WRONG_TURN = _add("H13 H14", "The card does not allow that in this player's turn")
OVER_THE_LIMIT = _add("H34", "A card limits how often {player} may do that in one turn")
IS_PROTECTED = _add("H34", "That player is protected from Restrictions")
