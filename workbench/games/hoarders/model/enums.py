"""The named numbers of Hoarders."""

from enum import auto

from workbench.kit import Enum


class Phase(Enum):
    """In the order of `Hoarders.phases`."""

    DRAW = auto()
    HOARD = auto()
    PLAY = auto()
    REACT = auto()
    END = auto()
    DRAFT = auto()
    CHOOSE = auto()
    RESPOND = auto()


class Ending(Enum):
    """In the order of `Hoarders.endings`."""

    GOAL_MET = auto()
    STALLED = auto()


class Verb(Enum):
    DRAW = auto()
    USE = auto()
    PLAY = auto()
    DONE = auto()
    DISCARD = auto()
    PICK = auto()
    CHOOSE = auto()
    PASS = auto()


class Hoarding(Enum):
    """The values of the switch `hoarding`."""

    EACH = auto()
    ONE = auto()


class RestrictionScope(Enum):
    """The values of the switch `restriction_scope`."""

    ALWAYS = auto()
    OWN_TURN = auto()


class CardKind(Enum):
    """The kinds before ACTION stay on the table."""

    GOAL = auto()
    HOARDER = auto()
    RESTRICTION = auto()
    ACTION = auto()
    REACTION = auto()


KIND_NAMES = tuple(kind.name.lower() for kind in CardKind)
ALL_KINDS = (1 << len(CardKind)) - 1  # a set of kinds is a bit mask


class Mark(Enum):
    """The bits on a card in play. All are cleared when a turn begins."""

    USED = 1
    NEW = 2
    SPENT = USED | NEW  # with either, it cannot hoard in this turn
    ANYTIME_USED = 4  # for any ability that is limited to once a turn, shifted left by its number


class Colour(Enum):
    YELLOW = auto()
    BLUE = auto()
    RED = auto()


COLOUR_NAMES = tuple(colour.name.lower() for colour in Colour)
COLOURS = len(Colour)
ALL_COLOURS = (1 << COLOURS) - 1  # a set of colours is a bit mask
CHOSEN_COLOUR = COLOURS  # in an effect, the colour that the move names


class Colours(Enum):
    """Tokens whose colour is not printed. The numbers below these are each a `Colour`."""

    ONE = CHOSEN_COLOUR  # one colour, which is chosen and is then THAT
    OTHER = auto()  # like ONE, but not THAT
    MIX = auto()  # any mix, which is chosen
    THAT = auto()  # the colour that was last named, chosen or paid, or that set the ability off
    EACH = auto()  # the amount is worked out for each colour, as in "all their tokens"
    FEWEST = auto()  # like ONE, among the colours of which the subject has fewest
    MOST = auto()
    SAME = auto()  # the very tokens that set the ability off, whatever the amount


class Count(Enum):
    """What card text can count. The numbers below these count the tokens of that `Colour`."""

    LARGEST_PILE = COLOURS
    ALL_TOKENS = auto()
    OWN_HOARDERS = auto()
    CARDS_IN_HAND = auto()
    OTHER_PLAYERS = auto()
    ALL_HOARDERS = auto()
    SMALLEST_PILE = auto()  # which is the number of sets of all three colours
    THAT_COLOUR = auto()  # tokens of `Colours.THAT`
    RESTRICTIONS = auto()  # on the player
    ALL_RESTRICTIONS = auto()
    GAINED = auto()  # tokens received in this turn
    ON_THIS_CARD = auto()  # tokens
    OTHER_HOARDERS = auto()  # the player's own, apart from this card
    NEIGHBOUR = auto()  # 1 if the player sits next to the card's player
    HELD = auto()  # all that the effect could move: tokens of its colour, or cards in the hand
    THAT_MANY = auto()  # the last number paid, rolled or moved, or else that set the ability off
    ROLLED = auto()
    DONE = auto()  # 1 if the last offer was taken, guess was right or effect did anything
    HOARDERS_WITH_THIS = auto()  # the player's own, and this card even if it has left them


GOAL_COUNTS = Count.ALL_TOKENS + 1  # the counts that a Goal of tokens alone can ask for
COUNTS_OF_TOKENS = (
    *range(GOAL_COUNTS),
    Count.SMALLEST_PILE,
    Count.THAT_COLOUR,
    Count.GAINED,
)


class Ban(Enum):
    """What a Restriction forbids, as bits. The bits below these forbid gaining that `Colour`."""

    DRAWING = 1 << COLOURS
    EXTRA_DRAWING = DRAWING << 1
    HOARDING = DRAWING << 2
    ANYTIME = DRAWING << 3
    PLAYING = DRAWING << 4  # shifted left by the `CardKind`


class Timing(Enum):
    """When an ability is used."""

    HOARDING = auto()  # on an action or a reaction: whenever its kind may be played
    ANYTIME = auto()
    AUTOMATIC = auto()
    RESPONSE = auto()  # only in answer to its moment
    OWN_TURN = auto()  # like ANYTIME, but only in its user's turn
    OTHERS_TURN = auto()  # only in a react window


class Moment(Enum):
    """What an ability can wait for. One player does it (`by`), perhaps `on` another."""

    GAIN = auto()  # by whoever receives tokens, in any way
    TURN_START = auto()
    TURN_END = auto()
    PLAY = auto()  # of a card, on its target if it has one
    ENTER = auto()  # of a Hoarder or a Restriction into play, by the player who then has it
    USE = auto()  # of a Hoarder's ability, on its target if it has one
    THEFT = auto()  # of tokens, by the thief, on the victim
    LOSS = auto()  # of tokens to the pool through an effect, on the player who loses them
    REMOVAL = auto()  # of a card from play, on the player who had it
    DRAW = auto()
    DISCARD = auto()  # from the hand
    WIN = auto()  # a player reveals a Goal that they have met


class Which(Enum):
    """The card that a moment must concern."""

    ANY = auto()
    THIS = auto()
    ANOTHER = auto()


class Modifier(Enum):
    """What a standing effect changes, and what its number means."""

    BAN = auto()  # the bits of `Ban`, and of colours
    PROTECTION = auto()  # the bits of `Protection`
    HAND_LIMIT = auto()  # the limit
    HAND_LIMIT_CHANGE = auto()
    COST_CHANGE = auto()  # in tokens, of playing a card of its kinds
    GAIN_CHANGE = auto()  # added to each gain of its colour from the pool
    GAIN_FACTOR = auto()  # multiplies each such gain
    GAIN_LIMIT = auto()  # the most in one such gain
    TURN_GAIN_LIMIT = auto()  # the most tokens that are received in a turn
    TOKEN_LIMIT = auto()  # the most tokens of its colour, or in all, that may be held
    DRAW_CHANGE = auto()  # added to the turn's draw
    USE_LIMIT = auto()  # the most Hoarders that hoard in a turn
    PLAY_LIMIT = auto()  # the most cards that are played in one's turn
    HOARDER_PLAYS_CHANGE = auto()  # added to the Hoarders that may be played in a turn


class Protection(Enum):
    """What other players' cards cannot do to a player, as bits."""

    THEFT = 1  # take their tokens, or make them give or exchange any
    LOSS = 2  # the same, or make them lose tokens to the pool
    HOARDERS = 4  # remove, return or take over their Hoarders
    THIS_CARD = 8  # the same, for this card alone, and against its own player too
    HAND = 16  # look at their hand, or make cards leave it
    GOAL = 32  # look at, reveal, guess or swap their Goal
    RESTRICTIONS = 64  # restrict them


AGAINST_THEFT = Protection.THEFT | Protection.LOSS


class Skip(Enum):
    """What a player can be made to skip."""

    DRAW = auto()
    HOARDING = auto()
    PLAYING = auto()
    TURN = auto()


class Subject(Enum):
    """The players on whom an effect acts."""

    YOU = auto()
    TARGET = auto()  # an opponent whom you choose; once there is a target, that player
    OTHERS = auto()
    EVERYBODY = auto()
    ANY = auto()  # only in a declaration: the subject of the sentence on the card
    ANY_TARGET = auto()  # like TARGET, but you may choose yourself
    LEFT = auto()  # of you; as a receiver, of the giver
    RIGHT = auto()
    TURN_PLAYER = auto()
    CAUSER = auto()  # the `by` of the moment that set the ability off
    AFFECTED = auto()  # its `on`
    OWNER = auto()  # of the card in play that was last chosen
    PLAYED_BY = auto()  # the player who played this Restriction
    EACH = auto()  # within "for each player"
    SAME = auto()  # in an amount or a duration: the player on whom the effect acts


class Target(Enum):
    """What must be chosen for an effect, as bits."""

    SUBJECT = 0  # in a declaration: nothing but an opponent, where the subject is one
    OPPONENT = 1
    HOARDER = 2
    RESTRICTION = 4
    DISCARDED = 8
    PLAYER = 16
    HAND_CARD = 32  # of the subject
    GOAL = 64  # any Goal of the deck
    ABILITY = 128  # of a Hoarder in play
    SEAT = OPPONENT | PLAYER | HOARDER | RESTRICTION  # each of these is named with a player


class Flow(Enum):
    """How an effect moves tokens. This decides which tokens and targets a move may name."""

    NOTHING = auto()
    GAIN = auto()  # the subject gets them
    LOSS = auto()  # the subject loses them
    THEFT = auto()  # from the subject to the card's player
    CONVERSION = auto()  # the card's player trades with the pool
    EXCHANGE = auto()  # the card's player trades with the subject
    GIFT = auto()  # from the subject to a receiver
    UNKNOWN = auto()  # a designer's effect, which is taken to bring the colour that it names
