"""Goals: "Have 12 red and 3 hoarders", with the usual words about winning."""

from workbench.games.hoarders.model.enums import COLOURS, Count
from workbench.games.hoarders.script import Compare, Condition
from workbench.games.hoarders.text.context import Context
from workbench.games.hoarders.text.limits import MAX_GOAL
from workbench.games.hoarders.text.patterns import Part, shorthands
from workbench.kit import NONE

shorthands(
    POSSESS="(HAVE|collect|gather|amass|accumulate|reach|get|have (collected|gathered))",
    TURN_OVER="(END [your|the] turn|at turn end|when your turn (end|finish))",
    TO_WIN="to win [the game]",
    YOU_WIN="([you] win [the game]|you have won|you is the winner)",
    SHOW_IT="((reveal|show [everyone]) THIS|turn THIS (over|face up))",
    AND_WIN="([,] (TO_WIN|and YOU_WIN|and SHOW_IT [TURN_OVER] (TO_WIN|and YOU_WIN))|. YOU_WIN)",
)

Needs = tuple[Condition, ...]

GOAL = Part[tuple[Needs, ...]]("GOAL")  # all the needs of any one will do
_WAYS = Part[tuple[Needs, ...]]("WAYS")
_NEEDS = Part[Needs]("NEEDS")
_NEED = Part[Needs]("NEED")
_LEAST = Part[int]("LEAST")


@GOAL.rule(
    "[TO_WIN [,]] ([[you] (must|need to)|be the first [player] to] POSSESS|[you] need) WAYS "
    "[TURN_OVER] [AND_WIN]",
    "TURN_OVER (,|:) [POSSESS] WAYS",
    "[win with] WAYS [TURN_OVER]",
    "[TURN_OVER ,] YOU_WIN (if|when) [, TURN_OVER ,] you POSSESS WAYS [TURN_OVER]",
    "[TURN_OVER ,] if you POSSESS WAYS [TURN_OVER] , [SHOW_IT (.|and|to)] YOU_WIN",
    "(if you (finish|end) your turn with WAYS , [SHOW_IT (.|and|to)] YOU_WIN)",
    "[YOU_WIN (if|when) you] (finish|end) (your|a) turn with WAYS [AND_WIN]",
)
def _goal(context: Context, ways: tuple[Needs, ...], this: None = None) -> tuple[Needs, ...]:
    return ways


@_WAYS.rule("NEED , NEED2 , or NEED3")
def _listed_ways(context: Context, **needs: Needs) -> tuple[Needs, ...]:
    return tuple(needs.values())


@_WAYS.rule("NEEDS [([,|.] <capital-or>|(,|.) or) [POSSESS] WAYS]", "NEED or [POSSESS] WAYS")
def _ways(context: Context, ways: tuple[Needs, ...] = (), **first: Needs) -> tuple[Needs, ...]:
    words = [word.plain for word in context.phrase]
    place = next((n for n, word in enumerate(words) if _is_way_out(word, words[n + 1 :])), 0)
    reaches_on = "need" in first and len(ways[0]) > 1 and {"and", "+", ","} & set(words[place:])
    before = words[: place - (words[place - 1] == ",")] if ways else []
    is_listed = "," in before and "and" not in before and before[-1] != "."
    if reaches_on or is_listed:
        context.fail('It is unclear what "or" joins. Put a full stop before it.')
    return first.popitem()[1], *ways


def _is_way_out(word: str, later: list[str]) -> bool:
    """Whether it is an "or" between two ways to win, unlike that of "10 or more"."""
    return word == "or" and later[0] not in ("more", "higher", "fewer", "less", "lower")


@_NEEDS.rule("NEED [(,|[,] and|+|.) [POSSESS] NEEDS]", "NEED POSSESS NEEDS")
def _needs(context: Context, need: Needs, needs: Needs = ()) -> Needs:
    if {(type(each), each.count) for each in need} & {(type(each), each.count) for each in needs}:
        context.fail("The Goal already asks for these.")
    if without_implied(need + needs) != need + needs:
        context.fail("The same tokens would count for both. Say how many are needed in all.")
    return need + needs


def without_implied(needs: Needs) -> Needs:
    """The needs that the others do not already meet, as "15 red" meets "5 tokens"."""
    least = {n.count: n.least for n in needs if isinstance(n, Compare) and n.most == NONE}
    colours = [least.get(colour, 0) for colour in range(COLOURS)]
    met = {Count.ALL_TOKENS: sum(colours), Count.LARGEST_PILE: max(colours)}
    implied = [Compare(c, least[c]) for c in met if 0 < least.get(c, 0) <= met[c]]
    return tuple(need for need in needs if need not in implied)


@_LEAST.rule("AT_LEAST|NUMBER")
def _least(context: Context, **part: int) -> int:
    least = part.popitem()[1]
    if not 1 <= least <= MAX_GOAL:
        context.fail(f"The number here must be from 1 to {MAX_GOAL}.")
    return least


@_NEED.rule("[a total of] LEAST COUNT [or more]")
def _need(context: Context, least: int, count: int) -> Needs:
    return (Compare(count, least),)


@_NEED.rule("LEAST hoarder [card] in front of you")
def _need_hoarders(context: Context, least: int) -> Needs:
    return _need(context, least, Count.OWN_HOARDERS)


@_NEED.rule("LEAST [token] each of COLOUR and COLOUR2 [token]")
def _need_of_both(context: Context, least: int, colour: int, colour2: int) -> Needs:
    return _needs(context, _need(context, least, colour), _need(context, least, colour2))


@_NEED.rule("LEAST [token] of each colour")
def _need_of_each(context: Context, least: int) -> Needs:
    return tuple(Compare(colour, least) for colour in range(COLOURS))


@_NEED.rule("HOLDING")
def _other_need(context: Context, holding: Condition) -> Needs:
    return (holding,)
