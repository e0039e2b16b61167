"""The named numbers of the instructions into which a script is translated."""

from enum import auto

from workbench.kit import Enum


class Op(Enum):
    EFFECT = auto()  # also a cost
    TARGET = auto()  # choose the target, unless there is one; with a `slot` of 1 it cannot be you
    NEW_TARGET = auto()
    NAME_COLOUR = auto()  # with a `slot` of 1, "that many" becomes the answered tokens of it
    ROLL = auto()
    IF = auto()  # jump unless its test holds; with a `slot` of 1 that is reported
    JUMP = auto()
    # One of the `amount` options that follow, which with a `slot` of 1 are yes and no. `jump` leads
    # past them all. `kinds` lacks some kind if a hidden hand decides which are open.
    CHOICE = auto()
    OPTION = auto()  # `amount` costs follow it; `jump` leads to the next option
    LOOP = auto()  # note the seats to go through
    NEXT = auto()  # go on with the next of them, or jump if none is left
    NOTE_HANDS = auto()  # so that the cards that come later can be told from these
    LASTING = auto()
    ANNOUNCE = auto()  # let others respond to the play or the use
    PLACE = auto()  # put the card that is being played into play


class Question(Enum):
    """What an instruction asks for, as bits. The lowest is asked first."""

    PLAYER = 1
    COLOUR = 2
    NUMBER = 4
    OPTION = 8
    HOARDER = 16
    RESTRICTION = 32
    ABILITY = 64
    HAND_CARD = 128
    DISCARDED = 256
    GOAL = 512
    GIVING = 1024  # the tokens that are given in a conversion or an exchange
    TOKENS = 2048
    OF_TOKENS = GIVING | TOKENS
    IN_PLAY = HOARDER | RESTRICTION | ABILITY
    OF_CARDS = IN_PLAY | HAND_CARD | DISCARDED | GOAL


class Among(Enum):
    """The cards or the colours that an instruction may choose."""

    ALL = auto()
    EARLIER = auto()  # those that were in the hand at NOTE_HANDS, or tokens not just received
    LATER = auto()
    UNUSED = auto()  # the Hoarders that have not yet hoarded again
    TRADED = auto()  # the colours that its subject may receive, since they pay for them (H10)
    ANSWERED = auto()  # the colours of the tokens that the ability answers


class Payment(Enum):
    """Whether an instruction is a cost."""

    NO = auto()
    FIXED = auto()
    CHANGEABLE = auto()  # a discount lowers it
    SURCHARGE = auto()  # it is as much as standing effects add


class Test(Enum):
    """What a condition asks of its count."""

    RANGE = auto()
    MOST = auto()
    FEWEST = auto()
