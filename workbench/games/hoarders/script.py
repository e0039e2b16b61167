"""What a card does, as a tree of parts that combine. Card text is read into this.

While an ability resolves it remembers one target player, one chosen card and its owner, one colour,
one number and one roll. Later parts refer to these as "that player", "that colour" and so on.
On a Restriction, YOU is the restricted player.
"""

from dataclasses import dataclass, field

from workbench.games.hoarders.model.enums import (
    ALL_COLOURS,
    ALL_KINDS,
    Modifier,
    Moment,
    Subject,
    Timing,
    Which,
)
from workbench.kit import NONE


@dataclass(frozen=True)
class Amount:
    """`number`, or with `per`: `number` for every `every` that are counted, and then `plus`.

    "All" is `per=Count.HELD`, and "half" adds `every=2`. "X+2" is `per=Count.THAT_MANY, plus=2`.
    """

    number: int = 1
    per: int = NONE  # a `Count`, or a `Colour` for its tokens
    of: Subject = Subject.YOU  # whose things are counted: one player, or SAME
    every: int = 1
    round_up: bool = False
    plus: int = 0
    most: int = NONE
    up_to: bool = False  # whoever chooses may name fewer


@dataclass(frozen=True)
class Compare:
    """A count is from `least` to `most`. "If you do" is `Compare(Count.DONE, 1)`."""

    count: int  # a `Count`, or a `Colour` for its tokens
    least: int = 0
    most: int = NONE
    of: Subject = Subject.YOU


@dataclass(frozen=True)
class Extreme:
    """A player has the most of something, or the fewest. Unless `alone`, a tie will do."""

    count: int
    most: bool
    alone: bool = False
    of: Subject = Subject.YOU
    than_you: bool = False  # they are compared with the card's player only


Condition = Compare | Extreme


@dataclass(frozen=True)
class Players:
    """One player or several. TARGET and ANY_TARGET are chosen where they are first mentioned.

    `where` is tested on each candidate, whatever its `of`. With TARGET or OTHERS, an `Extreme`
    that is not `alone` compares only your opponents. "The player with the most red" is ANY_TARGET
    with an `Extreme`, so you break a tie.
    """

    who: Subject = Subject.YOU
    where: Condition | None = None


@dataclass(frozen=True)
class Pay:
    """A cost in tokens. X is an amount that is `up_to` its limit, and is then "that many"."""

    amount: Amount
    colour: int  # a `Colour`, `Colours.ONE` or `Colours.MIX`


@dataclass(frozen=True)
class DiscardCards:
    """A cost in cards from the hand."""

    number: int = 1
    kinds: int = ALL_KINDS  # a bit for each `CardKind`
    from_holding: bool = False


@dataclass(frozen=True)
class RemoveItself:
    """The cost of removing this card from play."""


@dataclass(frozen=True)
class RemoveOwnHoarder:
    """The cost of removing another of one's own Hoarders from play."""


Cost = Pay | DiscardCards | RemoveItself | RemoveOwnHoarder


@dataclass(frozen=True)
class Standing:
    """A change to the rules for `who`, while a card is in play or for a time."""

    modifier: Modifier
    number: int = 0  # see `Modifier`
    who: Subject = Subject.YOU  # on a card in play: YOU, OTHERS or EVERYBODY
    colour: int = NONE  # a `Colour`, NONE for all, or within `Lasting` also `Colours.THAT`
    kinds: int = ALL_KINDS


@dataclass(frozen=True)
class Do:
    """One effect. `effect` is the name of its `EffectKind`, which says what the rest mean to it."""

    effect: str
    players: Players = Players()
    amount: Amount = Amount()
    colour: int = NONE  # a `Colour`, or one of `Colours`
    their_choice: bool = False  # each of `players` chooses the tokens, and not you
    to: Subject = Subject.YOU  # who receives what is given
    kinds: int = ALL_KINDS  # of the cards that may be chosen
    keep: int = 0  # of the cards drawn
    custom: str = ""  # the phrase of a designer's effect
    traded: bool = False  # a gain that is one side of a trade, which a ban makes illegal (H10)


@dataclass(frozen=True)
class ChoosePlayer:
    """Choose the target now. `players.who` is TARGET or ANY_TARGET."""

    players: Players = Players(Subject.TARGET)


@dataclass(frozen=True)
class NameColour:
    """Name a colour, which is then `Colours.THAT`."""

    chooser: Subject = Subject.YOU


@dataclass(frozen=True)
class Roll:
    """Roll a die. Its outcomes are an `If` on `Count.ROLLED`, with the next in `otherwise`."""

    sides: int = 6
    roller: Subject = Subject.YOU
    coin: bool = False  # the text calls it a coin, whose heads is 1 and whose tails is 2


@dataclass(frozen=True)
class If:
    conditions: tuple[Condition, ...]  # all must hold
    steps: tuple["Step", ...]
    otherwise: tuple["Step", ...] = ()


@dataclass(frozen=True)
class May:
    """`chooser` may pay the `costs` for the `steps`. Upkeep and "unless" have only `otherwise`."""

    steps: tuple["Step", ...] = ()
    costs: tuple[Cost, ...] = ()
    otherwise: tuple["Step", ...] = ()
    chooser: Subject = Subject.YOU


@dataclass(frozen=True)
class Option:
    steps: tuple["Step", ...]
    costs: tuple[Cost, ...] = ()  # the chooser pays


@dataclass(frozen=True)
class ChooseOne:
    options: tuple[Option, ...]
    chooser: Subject = Subject.YOU


@dataclass(frozen=True)
class ForEach:
    """The steps, for each of `players` in turn, who is `Subject.EACH` in them. These don't nest."""

    players: Players
    steps: tuple["Step", ...]


@dataclass(frozen=True)
class Repeat:
    """The costs and steps, `times` times. With `up_to`, you may stop before each time."""

    times: int
    steps: tuple["Step", ...]
    costs: tuple[Cost, ...] = ()
    up_to: bool = False


@dataclass(frozen=True)
class Lasting:
    """A standing effect until the end of the next `turns` turns of `whose`. 0 is this turn."""

    standing: Standing
    turns: int = 0
    whose: Subject = Subject.YOU  # one player, or SAME
    until_start: bool = False  # it ends as the last of those turns begins


Step = Do | ChoosePlayer | NameColour | Roll | If | May | ChooseOne | ForEach | Repeat | Lasting


@dataclass(frozen=True)
class When:
    """What sets off an automatic ability, or what a response answers. See `Moment`.

    `by` and `on` are YOU, OTHERS or EVERYBODY. An ability that cancels or redirects comes before
    the moment, with or without `would`.
    """

    moment: Moment
    by: Subject = Subject.YOU
    on: Subject = Subject.EVERYBODY
    colours: int = ALL_COLOURS  # a bit mask
    kinds: int = ALL_KINDS
    card: Which = Which.ANY
    would: bool = False

    @property
    def is_own_removal(self) -> bool:
        """Whether the card that waits has left play by then."""
        return (self.moment, self.card, self.would) == (Moment.REMOVAL, Which.THIS, False)


@dataclass(frozen=True)
class Ability:
    """An ability of a card in play, or all that an action or a reaction does.

    It cannot be used, or is not set off, unless its `conditions` hold.
    """

    steps: tuple[Step, ...]
    costs: tuple[Cost, ...] = ()
    conditions: tuple[Condition, ...] = ()
    timing: Timing = Timing.HOARDING
    when: When | None = None  # for AUTOMATIC and RESPONSE
    once_a_turn: bool = False  # for AUTOMATIC
    text: str = field(default="", compare=False)  # as the designer wrote it


@dataclass(frozen=True)
class Script:
    """A whole card. An action or a reaction has one ability, and a Goal has none."""

    abilities: tuple[Ability, ...] = ()
    costs: tuple[Cost, ...] = ()  # of playing it
    standing: tuple[Standing, ...] = ()  # of a Hoarder or a Restriction
    goals: tuple[tuple[Condition, ...], ...] = ()  # all the conditions of any one will do
    turns: int = 0  # it leaves play after this many further turns of the player who has it
    opponents_only: bool = False  # a Restriction that may not be played on oneself
    manual: bool = False  # a person makes its effect by editing
