"""The rules of Hoarders in words, and their switches."""

from dataclasses import dataclass

from workbench.games.hoarders.model.chain import MAX_CHAIN, MAX_DEPTH
from workbench.games.hoarders.text.limits import MAX_GOAL
from workbench.kit import UNLIMITED, Choice, Flag, Number, Rule

MAX_LIMIT = 10_000
_AS_PRINTED = "as on the cards"


@dataclass(frozen=True)
class GoalTokens(Number):
    """A number for every Goal. With no value, each Goal keeps its own."""

    def parse(self, value: object) -> int | str:
        return super().parse(_AS_PRINTED if value is None else str(value).replace("_", " "))


RULES = (
    Rule("H1", "There are 2 to 6 players, best 3 or 4. They go in order, and the first begins."),
    Rule(
        "H2",
        "There are 72 cards, 12 of them Goals. Goal A asks for 20 yellow tokens, Goal B for 20 "
        "blue and Goal C for 20 red, with four copies of each.",
        ruling="the colours of B and C, and equal copies",
    ),
    Rule(
        "H3",
        "The pool holds 30 tokens of each colour. A gain takes what is left, and paid and lost "
        "tokens return. Token counts and hand sizes are public.",
        ruling="that the pool is a hard limit",
    ),
    Rule(
        "H4",
        "Each player gets one Goal face down. The other Goals are shuffled into the deck, and each "
        "player is dealt 7 cards.",
    ),
    Rule(
        "H5",
        "The turn player draws a card. Whenever someone must draw from an empty pile, the discard "
        "pile is shuffled into a new one. If both are empty, that card is not drawn.",
        ruling="both piles being empty",
    ),
    Rule(
        "H6",
        "In the hoard phase the turn player may use each of their Hoarders once, for one of its "
        "abilities, in any order. All of it is optional.",
        ruling="each Hoarder, and not just one",
    ),
    Rule(
        "H7",
        "A cost is paid first and in full, or the card or ability cannot be used. Nor can one "
        "whose target does not exist. An empty hand is a target, and Draw is legal with nothing "
        "to draw. A card cannot pay for itself.",
    ),
    Rule(
        "H8",
        "In the play phase the turn player plays any number of cards, but only one Hoarder. It "
        "stays until it is removed, and cannot hoard in this turn.",
    ),
    Rule(
        "H9",
        "A Restriction is played on any player who has none, oneself included, and stays until it "
        "is removed.",
        ruling="oneself",
    ),
    Rule(
        "H10",
        "A restricted player never receives that colour, on anyone's turn, but keeps what they "
        "have. A plain gain gives nothing. An exchange, conversion or theft that would hand them "
        "the colour is illegal.",
        ruling="that it holds on anyone's turn",
    ),
    Rule(
        "H11",
        "An action or reaction resolves at once, and only then goes to the discard pile. Whatever "
        "is removed from play goes there too, face up.",
    ),
    Rule(
        "H12",
        "A Goal from the hand replaces the player's Goal, face down. The old one is discarded face "
        "up.",
        ruling="face down",
    ),
    Rule(
        "H13",
        "Only the turn player plays Hoarders, Restrictions, Goals and actions. When they are done, "
        "each other player, from their left, gets one window for any number of reactions. A player "
        "with nothing to do there is skipped. The turn player does not play again. A reaction may "
        "also be played in one's own play phase.",
        ruling="the order",
    ),
    Rule(
        "H14",
        "An anytime ability, in italics, is not hoarding. Its owner may use it once for each copy "
        "in each turn, anyone's: in their own hoard or play phase or in their react window, even "
        "in the turn in which it came into play.",
        ruling="when, and how often",
    ),
    Rule(
        "H15",
        "At the end of the turn the turn player discards down to 7, a card at a time. Then, and "
        "only then, they win if they hold at least what their Goal asks. Nobody wins on another's "
        "turn.",
        ruling="that a win is always claimed",
    ),
    Rule(
        "H16",
        "After 100 rounds the game ends as stalled, with no winner, and is always reported apart. "
        "So does a turn that is still going on after 200 moves.",
        "ruling",
    ),
    Rule(
        "H17",
        "A Goal once seen stays known, through swaps, until it is replaced. Cards seen in a hand "
        "stay known until they leave it, or until its owner plays a Goal. Others see only that "
        "some Goal was played.",
        "ruling",
    ),
    Rule(
        "H18",
        "The Assassin gains 1 red, or pays 6 red to remove any other Hoarder in play, one's own "
        "included. Any card that removes a Hoarder chooses it in this way.",
        ruling="not itself, and other cards",
    ),
    Rule(
        "H19",
        "The Artificer gives exactly 3 tokens of one colour to another player, and takes exactly 3 "
        "in any mix from those that player held before; any exchange works in this way. Or it is "
        "removed from play to draw 5 cards, and is in the discard pile before they are drawn.",
        ruling="exactness, order, and other cards",
    ),
    Rule(
        "H20",
        "In the holding variant, after the Goals are dealt, all Hoarders are laid face up and "
        "picked in turn, the order reversing each round, until each player has 3. The rest are "
        "shuffled into the deck, and then hands are dealt.",
        "ruling",
    ),
    Rule(
        "H21",
        "Picked Hoarders wait face up in a holding area. They are played as if from the hand, and "
        "count toward the one Hoarder a turn.",
    ),
    Rule(
        "H22",
        "In the holding variant a hand is dealt 5 cards and limited to 5. Holding cards are not "
        "part of the hand and cannot be discarded, except to pay for the Leprechaun's ability. "
        "Removed Hoarders are discarded and reshuffled as usual.",
    ),
    Rule(
        "H23",
        "When a card is a plain list of effects, its player names every choice as they use it. "
        "The effects then happen in order, each as far as it still can. A condition is checked "
        "when it is reached, but one that governs a whole ability must hold before the ability "
        "can be used.",
        "ruling",
    ),
    Rule(
        "H24",
        'An ability that begins "At the start of your turn" happens just before that player '
        'draws. One that begins "Whenever you gain" happens after the card that brought the '
        f"tokens has resolved. In one move, gains set off at most {MAX_CHAIN} abilities.",
        "ruling",
    ),
    Rule(
        "H25",
        "A designer's own Restriction may forbid drawing, using Hoarders or playing cards. A "
        "forbidden draw gives nothing, and a forbidden use or play is illegal.",
        "ruling",
    ),
    Rule(
        "H26",
        "A manual card is played like any of its kind, for nothing and with no effect. A manual "
        "Goal is never met by itself.",
        "ruling",
    ),
    Rule(
        "H27",
        "Any card may have a play cost, which is paid in full before the card does anything, "
        "and is not given back. Until it has resolved, the card lies face up apart from every "
        "pile. A Goal is laid down first and paid for then. A Restriction that finds no room on "
        "its player is discarded.",
        "ruling",
    ),
    Rule(
        "H28",
        "When an ability is more than a plain list of effects, its player names at most its "
        "first target as they use it. Every other choice is made when it is reached, by the "
        "player whom the card names. A choice with only one answer is made automatically, and "
        '"up to" allows none. A player cannot take an option that they cannot pay for, or one '
        "that begins by taking something that is not there. A player who may give something up "
        "must have all of it. When each player does something, the card's player goes first, "
        "and the others follow from their left.",
        "ruling",
    ),
    Rule(
        "H29",
        "A die is rolled when its step is reached. Unless the card says otherwise, it has six "
        "sides.",
        "ruling",
    ),
    Rule(
        "H30",
        "An automatic ability is set off after the card that caused it has resolved. What the "
        "player who moved has done or gained is dealt with first. The turn player's cards answer "
        "before the others': first the Restriction, then the Hoarders in the order in which they "
        "came into play. Abilities for the end of a turn come after the reactions and before "
        "discarding. Each colour gained counts as a separate gain, and a card that leaves play "
        'in any way counts as removed. Once it has left, only its abilities that wait for "this '
        'card" are set off. A card that is passed on is not set off again by the same thing. '
        "Tokens that are stolen count as lost too. Tokens that are paid as a cost do not.",
        "ruling",
    ),
    Rule(
        "H31",
        "A card interrupts a turn only if its text says so. A response that cancels or redirects "
        'something, or that says "would", comes just before that thing happens, once costs are '
        "paid and automatic abilities are done. Any other response comes after the card has "
        'resolved. A card is played "on" a player only if its move names that player (H28), so '
        'one that affects each opponent is not. "Would gain" waits only for tokens from the '
        "pool. An exchange is neither a theft nor a loss. Players are asked in turn, starting on "
        "the left of the one who acts, until each has passed. A player is asked if they hold any "
        "Reaction and some response in the deck would fit. In a deck with responses, any "
        "Reaction also gives its holder a chance to react at the end of a turn. Nobody can "
        "interrupt a cost, or the playing of a Goal.",
        "ruling",
    ),
    Rule(
        "H32",
        "A response resolves at once, and others may respond to it. A cancelled card is "
        "discarded without effect, and sets nothing off. All the tokens of one effect are "
        "cancelled or redirected together. If a card or an ability is redirected, its player "
        "names its cards and tokens again, for the new target. A redirected gain, loss or theft "
        "moves only the tokens that were about to move. If 3 are to be stolen from a player who "
        "has 1, the new victim loses 1. A player who copies a card makes their own choices, and "
        "pays the cost of a Hoarder's ability. A copy of an action or a reaction is free, even "
        "of a cost that opens its text, and its X is 0. If someone responds to a win, the player "
        "wins only if they still meet their Goal afterwards.",
        "ruling",
    ),
    Rule(
        "H33",
        f"One move can lead to at most {MAX_CHAIN} automatic abilities and responses, nested at "
        f"most {MAX_DEPTH} deep. Any more are left out, and the log says so. An ability never "
        "interrupts its own effects. Choices and responses do not count toward the limit on "
        "moves in a turn.",
        "ruling",
    ),
    Rule(
        "H34",
        "Standing effects add up, and of several limits the lowest holds. A gain from the pool "
        "is first raised or lowered, then multiplied, then limited. Limits also hold for tokens "
        "from other players. A limit on the tokens that a player may hold takes away none that "
        "they have. A discount comes off printed colours first, in the order yellow, blue, red, "
        "and a surcharge is paid in any colours. A protected player may be chosen, and nothing "
        "happens to them. Tokens that another player's card makes one give count as stolen. "
        "Protection stops other players' cards, and not your own. A player who cannot lose "
        "tokens is also safe from a loss that their Restriction causes. A Hoarder that cannot be "
        'removed cannot be taken over, or returned to the hand by another player. "This card '
        "cannot be removed\" also stops its own player's other cards, but they can still "
        "sacrifice it as a cost.",
        "ruling",
    ),
    Rule(
        "H35",
        "An effect that lasts for some turns or rounds counts the turns of the player "
        "concerned, apart from a turn that is already under way. It ends after the check for a "
        "win. A player who must skip a phase or a turn skips the next one that has not begun. "
        "An extra turn comes right after that player's own turn, and never after another extra "
        "turn.",
        "ruling",
    ),
    Rule(
        "H36",
        "Tokens on a card belong to nobody. They go with the card to a new owner, and return to "
        "the pool when it leaves play. Taking them counts as a gain. A card that uses another's "
        "ability can use only a hoarding ability that does not itself use another; its player "
        'pays the cost, and "this card" then means the card that borrows. A Hoarder that has '
        "just arrived cannot be used again. A guess is answered truthfully and in public. When "
        "all players pass cards or tokens along, nobody passes on what they have just received. "
        "An ability that removes its own card still counts the tokens that were on it.",
        "ruling",
    ),
)

SWITCHES = (
    GoalTokens(
        "goal_tokens",
        "H2",
        _AS_PRINTED,
        1,
        MAX_GOAL,
        (10,),
        {_AS_PRINTED: 0},
        help="Tokens that each Goal asks for",
    ),
    Number(
        "pool",
        "H3",
        30,
        0,
        9999,
        (20, 40),
        {"unlimited": UNLIMITED},
        help="Tokens of each colour",
        ruling=True,
    ),
    Number("hand_size", "H4", 7, 0, 99, (3,), help="Cards dealt to each player"),
    Choice("hoarding", "H6", "each", ("one",), help="Which Hoarders hoard in a turn", ruling=True),
    Number("hoarders_per_turn", "H8", 1, 0, 99, (2,), help="Hoarders played in a turn"),
    Flag("restrict_self", "H9", True, help="A player may restrict themselves", ruling=True),
    Choice(
        "restriction_scope",
        "H10",
        "always",
        ("own_turn",),
        help="When a Restriction holds",
        ruling=True,
    ),
    Number("hand_limit", "H15", 7, 0, 99, (4,), help="Cards kept at the end of a turn"),
    Number(
        "round_limit",
        "H16",
        100,
        1,
        MAX_LIMIT,
        (20,),
        help="Rounds until the game stalls",
        ruling=True,
    ),
    Number(
        "turn_limit",
        "H16",
        200,
        1,
        MAX_LIMIT,
        (30,),
        help="Moves in one turn until the game stalls",
        ruling=True,
    ),
    Flag("holding", "H20", False, help="Hoarders are drafted into a holding area"),
    Number("holding_size", "H20", 3, 1, 99, (1,), help="Hoarders drafted by each", ruling=True),
)
