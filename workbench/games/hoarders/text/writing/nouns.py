"""The words for players, counts, conditions, tokens and costs."""

from workbench.games.hoarders.model.enums import (
    ALL_COLOURS,
    ALL_KINDS,
    COLOUR_NAMES,
    KIND_NAMES,
    Colours,
    Count,
    Subject,
)
from workbench.games.hoarders.script import (
    Amount,
    Compare,
    Condition,
    Cost,
    DiscardCards,
    Extreme,
    Pay,
    Players,
    RemoveItself,
)
from workbench.kit import NONE
from workbench.kit.text import listing, plural

_PLAYERS = {
    Subject.YOU: "you",
    Subject.TARGET: "an opponent",
    Subject.ANY_TARGET: "any player",
    Subject.OTHERS: "each other player",
    Subject.EVERYBODY: "each player",
    Subject.LEFT: "the player on your left",
    Subject.RIGHT: "the player on your right",
    Subject.TURN_PLAYER: "the turn player",
    Subject.CAUSER: "the player who did it",
    Subject.AFFECTED: "the victim",
    Subject.OWNER: "that card's owner",
    Subject.PLAYED_BY: "the player who played this card",
    Subject.EACH: "this player",
    Subject.SAME: "they",
}
_NEIGHBOURS = {Subject.TARGET: "a neighbour", Subject.OTHERS: "each neighbour"}
_LEADERS = {Subject.TARGET: "the opponent", Subject.ANY_TARGET: "the player"}
_COUNTS: dict[int, str] = {
    **dict(enumerate(COLOUR_NAMES)),
    Count.LARGEST_PILE: "of one colour",
    Count.ALL_TOKENS: "token(s) in all",
    Count.OWN_HOARDERS: "hoarder(s)",
    Count.OTHER_HOARDERS: "other hoarder(s)",
    Count.CARDS_IN_HAND: "card(s) in hand",
    Count.SMALLEST_PILE: "set(s)",
    Count.THAT_COLOUR: "token(s) of that colour",
    Count.RESTRICTIONS: "restriction(s)",
}
_TABLE_COUNTS: dict[int, str] = {
    Count.OTHER_PLAYERS: "other player(s)",
    Count.ALL_HOARDERS: "hoarder(s) in play",
    Count.ALL_RESTRICTIONS: "restriction(s) in play",
    Count.ON_THIS_CARD: "token(s) on this card",
    Count.ROLLED: "pip(s) rolled",
    Count.THAT_MANY: "of those",
}
_HUES: dict[int, str] = {
    **dict(enumerate(COLOUR_NAMES)),
    Colours.ONE: "of one colour",
    Colours.OTHER: "of another colour",
    Colours.MIX: "of any colours",
    Colours.THAT: "of that colour",
    Colours.EACH: "of each colour",
    Colours.FEWEST: "of the colour {they} have least of",
    Colours.MOST: "of the colour {they} have most of",
}


def write_players(players: Players, chosen: bool = False) -> str:
    """`chosen` says that the target has been chosen already."""
    who, where = players.who, players.where
    if where is None:
        return write_player(who, chosen)
    if where.count == Count.NEIGHBOUR and who in _NEIGHBOURS:
        return _NEIGHBOURS[who]
    if isinstance(where, Extreme) and not where.than_you and who in _LEADERS:
        return f"{_LEADERS[who]} {_holding(where, 'with')}"
    return f"{one_chosen(_PLAYERS[who])} who {_holding(where, 'has')}"


def one_chosen(player: str) -> str:
    """Before "may" or "who", a bare "any player" would be each of them."""
    return f"{player} of your choice" if player == _PLAYERS[Subject.ANY_TARGET] else player


def write_player(who: Subject, chosen: bool = True) -> str:
    return "the chosen player" if chosen and who == Subject.TARGET else _PLAYERS[who]


def possessive(players: str) -> str:
    ending = "'" if players.endswith("s") else "'s"
    return {"you": "your", "they": "their"}.get(players, players + ending)


def write_kinds(kinds: int, ending: str = "") -> str:
    names = [name for kind, name in enumerate(KIND_NAMES) if kinds >> kind & 1]
    return listing([name + ending for name in (["card"] if kinds == ALL_KINDS else names)], "or")


def write_colours(colours: int) -> str:
    names = [name for colour, name in enumerate(COLOUR_NAMES) if colours >> colour & 1]
    return "tokens" if colours == ALL_COLOURS else listing(names, "or")


def with_article(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"


def write_faces(roll: Compare) -> str:
    if roll.most == NONE:
        return f"{roll.least} or more"
    return str(roll.least) if roll.least == roll.most else f"{roll.least} to {roll.most}"


def write_conditions(conditions: tuple[Condition, ...]) -> str:
    return " and ".join(map(_condition, conditions))


def write_need(need: Condition) -> str:
    """A condition of a Goal, after "Have"."""
    if isinstance(need, Compare) and need.most == NONE and need.count in _COUNTS and need.least:
        return f"{need.least} {_noun(_COUNTS[need.count], need.least)}"
    return _holding(need, "").strip()


def _condition(condition: Condition) -> str:
    match condition:
        case Compare(Count.DONE, least):
            return "that succeeded" if least else "that failed"
        case Compare(Count.ROLLED):
            return f"the roll is {write_faces(condition)}"
        case Compare(Count.THAT_MANY):
            return f"that number is {write_faces(condition)}"
        case Compare(count) if count in _TABLE_COUNTS:
            return f"there are {_bounds(condition)} {_noun(_TABLE_COUNTS[count])}"
    return f"{write_player(condition.of)} {_holding(condition, _have(condition.of))}"


def _holding(condition: Condition, have: str) -> str:
    if isinstance(condition, Extreme):
        noun = _noun(_COUNTS[condition.count]).removesuffix(" in all")
        if condition.alone:
            rival = "you" if condition.than_you else "anyone else"
            return f"{have} {'more' if condition.most else 'fewer'} {noun} than {rival}"
        return f"{have} the {'most' if condition.most else 'fewest'} {noun}"
    if condition.count == Count.NEIGHBOUR:
        return "sits next to you"
    if condition.count == Count.GAINED:
        return f"gained {_bounds(condition)} tokens this turn"
    number = condition.least if condition.most == NONE else condition.most
    return f"{have} {_bounds(condition)} {_noun(_COUNTS[condition.count], number)}"


def _bounds(compare: Compare) -> str:
    least, most = compare.least, compare.most
    if most == NONE:
        return f"at least {least}"
    if least == most:
        return f"exactly {least}" if least else "no"
    return f"{least} to {most}" if least else f"at most {most}"


def _have(who: Subject) -> str:
    return "have" if who in (Subject.YOU, Subject.SAME) else "has"


def _noun(noun: str, number: int = 2) -> str:
    return noun.replace("(s)", "" if number == 1 else "s")


def write_quantity(amount: Amount) -> str:
    """The part of an amount that comes before its noun."""
    if amount.per == Count.HELD:
        return "all" if amount.every == 1 else "half"
    if _is_that_many(amount):
        return "that many"
    return f"up to {amount.number}" if amount.up_to else str(amount.number)


def _is_that_many(amount: Amount) -> bool:
    return amount.per == Count.THAT_MANY and (amount.number, amount.every, amount.up_to) == (
        1,
        1,
        False,
    )


def write_scale(amount: Amount) -> str:
    """The part of an amount that comes after its effect."""
    words = ""
    if amount.per not in (NONE, Count.HELD) and not _is_that_many(amount):
        words = " for each " if amount.every == 1 else f" for every {amount.every} "
        words += _noun(_counted(amount), amount.every)
    if amount.round_up or (amount.per == Count.HELD and amount.every > 1):
        words += ", rounded up" if amount.round_up else ", rounded down"
    words += f", plus {amount.plus}" if amount.plus > 0 else ""
    return words + ("" if amount.most == NONE else f" (max {amount.most})")


def _counted(amount: Amount) -> str:
    who = write_player(amount.of)
    if amount.per in _TABLE_COUNTS:
        return _TABLE_COUNTS[amount.per]
    if amount.per == Count.HOARDERS_WITH_THIS:
        return "hoarder(s) you have, including this one"
    if amount.per == Count.GAINED:
        return f"token(s) {who} gained this turn"
    if amount.per == Count.CARDS_IN_HAND:
        return f"card(s) in {possessive(who)} hand"
    noun = "token(s) of one colour" if amount.per == Count.LARGEST_PILE else _COUNTS[amount.per]
    return f"{noun.removesuffix(' in all')} {who} {_have(amount.of)}"


def write_tokens(amount: Amount, colour: int, they: str = "you") -> str:
    if colour == Colours.SAME:
        return "the same tokens"
    return f"{write_quantity(amount)} {_HUES[colour].format(they=they)}"


def write_costs(costs: tuple[Cost, ...]) -> str:
    return " and ".join(map(_cost, costs))


def _cost(cost: Cost) -> str:
    match cost:
        case Pay(amount, colour):
            return f"pay {write_tokens(amount, colour)}"
        case DiscardCards(number, kinds, from_holding):
            noun = "card" if kinds == ALL_KINDS else f"{write_kinds(kinds)} card"
            return f"discard {plural(number, noun)}{' from hand or holding' * from_holding}"
        case RemoveItself():
            return "remove this card"
    return "sacrifice a hoarder"
