"""`@award_rule`, `@ending_rule`, `@tie_break` and `@special`."""

import inspect
import re
import warnings
from collections.abc import Callable, Mapping
from types import FunctionType
from typing import Any, NamedTuple, TypeVar, overload

from workbench.games.pairs import cards, events
from workbench.games.pairs.custom import lint
from workbench.games.pairs.custom.handles import Player
from workbench.games.pairs.enums import Award, EndingRule, TieBreak
from workbench.games.pairs.rules.awards import NO_CLAIM
from workbench.games.pairs.state import AWARD_SLOT, ENDING_SLOT, TIE_BREAK_SLOT, State, pair_count
from workbench.kit import NONE, Enum, WorkbenchError, custom, emit, rule
from workbench.kit.custom import CustomRule, Request, checked_function, to_fixed_point
from workbench.kit.text import fold, quote

F = TypeVar("F", bound=Callable[..., Any])

SPECIAL = "special"

_PARTS = 10**6  # scores are compared to six decimal places
_RULE_NAME = re.compile(r"[^\W\d]\w{0,39}")
_CARD_NAME = re.compile(r"[^\W\d_](?:[^\W_]|['’ -](?=[^\W_])){0,39}")


class RuleKind(NamedTuple):
    """A kind of function whose name becomes a value of `switch`, beside the built-in `values`."""

    name: str
    switch: str
    values: type[Enum]  # the default first, and `CUSTOM` last
    slot: int

    @property
    def built_in(self) -> tuple[str, ...]:
        return tuple(value.name.lower() for value in self.values)[:-1]

    def chosen(self, switches: Mapping[str, Any]) -> CustomRule | None:
        return custom.defined(self.name).get(switches[self.switch])


AWARD = RuleKind("award rule", "award", Award, AWARD_SLOT)
ENDING = RuleKind("ending rule", "ending_rule", EndingRule, ENDING_SLOT)
TIE_BREAK = RuleKind("tie-break", "tie_break", TieBreak, TIE_BREAK_SLOT)


class SpecialDetails(NamedTuple):
    text: str
    has_target: bool


def award_rule(function: F) -> F:
    """Add a value of the switch `award`, named after `function(player)`.

    The function returns the player's score, or None if they do not compete. The highest score gets
    the special, and P16 settles a tie.
    """
    score = _checked(AWARD, function, "returns no score, so nobody can win the award")

    def answer(state: State, request: int, seat: int, _: int, __: int, ___: int) -> int:
        points = score(Player(state, seat, request))
        return _announced(state, seat, points, events.SCORED, events.STOOD_ASIDE)

    custom.define(CustomRule(AWARD.name, score.__name__, (score,), answer))
    return function


def ending_rule(function: F) -> F:
    """Add a value of the switch `ending_rule`, named after `function(player)`.

    After each turn the function is asked about every player, and the game ends if it is true of
    any (P34). The most pairs still win.
    """
    is_met = _checked(ENDING, function, "returns nothing, so it never ends a game")

    def answer(state: State, request: int, seat: int, _: int, __: int, ___: int) -> int:
        met = is_met(Player(state, seat, request))
        if met is None or not met:  # compiled code cannot take the truth of None
            return 0
        emit(state, events.MET_ENDING_RULE, seat)
        return 1

    custom.define(CustomRule(ENDING.name, is_met.__name__, (is_met,), answer))
    return function


def tie_break(function: F) -> F:
    """Add a value of the switch `tie_break`, named after `function(player)`.

    The function returns a score, or None, for each player who leads with equal pairs and pure
    pairs. The highest score wins the game, and then the oldest (P35).
    """
    score = _checked(TIE_BREAK, function, "returns no score, so it never breaks a tie")

    def answer(state: State, request: int, seat: int, _: int, __: int, ___: int) -> int:
        points = score(Player(state, seat, request))
        return _announced(state, seat, points, events.SCORED_IN_TIE, events.STOOD_ASIDE_IN_TIE)

    custom.define(CustomRule(TIE_BREAK.name, score.__name__, (score,), answer))
    return function


def _checked(kind: RuleKind, function: object, if_nothing_is_returned: str) -> FunctionType:
    """`function`, if it can be a rule of this kind. Its likely mistakes get a warning."""
    checked = checked_function(function, ["player"])
    name = checked.__name__
    if not _RULE_NAME.fullmatch(name) or fold(name) in kind.built_in:
        raise WorkbenchError(
            f"The {kind.name} cannot be called {quote(name)}. Rename the function."
        )
    _warn_of_misspellings(checked)
    if lint.returns_nothing(checked):
        warnings.warn(f"{name} {if_nothing_is_returned}.", stacklevel=3)
    return checked


def _warn_of_misspellings(*functions: FunctionType) -> None:
    for function in functions:
        code = function.__code__
        for message in lint.misspellings(function):
            warnings.warn_explicit(message, UserWarning, code.co_filename, code.co_firstlineno)


@rule
def _announced(state: State, seat: int, score: float | None, scored: int, stood_aside: int) -> int:
    """`score` as a whole number to compare, once it is in the log as one of these two events."""
    if score is None:
        emit(state, stood_aside, seat)
        return NO_CLAIM
    claim = to_fixed_point(score, _PARTS)
    whole = (claim + _PARTS // 2) // _PARTS
    emit(state, scored, seat, amount=whole, word=int(claim != whole * _PARTS))
    return claim


@overload
def special(function: F, /) -> F: ...
@overload
def special(
    *,
    name: str | None = None,
    text: str | None = None,
    when: Callable[..., object] | None = None,
    worth: Callable[..., float] | None = None,
) -> Callable[[F], F]: ...
def special(
    function: Any = None,
    /,
    *,
    name: str | None = None,
    text: str | None = None,
    when: Callable[..., object] | None = None,
    worth: Callable[..., float] | None = None,
) -> Any:
    """Add a special that calls `function(player)`, or `function(player, target)` on an opponent.

    Its `name` and `text` are by default the function's name and docstring. It joins the stock with
    `rules={"specials": {name: copies}}`. `when` and `worth` take the same arguments: the first says
    whether it may be played, and `greedy` plays it where the second is highest, if above 0.
    """

    def add(function: F) -> F:
        code = getattr(function, "__code__", None)
        has_target = bool(code and code.co_argcount - len(function.__defaults__ or ()) > 1)
        parameters = ["player", "target"] if has_target else ["player"]
        usual = (_always, _against_the_leader if has_target else _always)
        given = (function, when or usual[0], worth or usual[1])
        act, allows, value = (checked_function(each, parameters) for each in given)
        title = _card_name(act.__name__.replace("_", " ").title() if name is None else name)
        words = " ".join(str(text or inspect.getdoc(act) or "").split())
        if not words:
            raise WorkbenchError(f"{title} needs a text for its card: give it a docstring.")
        answer = _special_answer(act, allows, value, has_target)
        own = tuple(f for f in (act, allows, value) if f not in usual)
        _warn_of_misspellings(*own)
        custom.define(CustomRule(SPECIAL, title, own, answer, SpecialDetails(words, has_target)))
        return function

    return add if function is None else add(function)


@rule
def _always(player: Player, target: Player | None = None) -> int:
    return 1


@rule
def _against_the_leader(player: Player, target: Player) -> int:
    return 1 + pair_count(target._state, target._number)


def _card_name(name: str) -> str:
    if not _CARD_NAME.fullmatch(str(name)):
        raise WorkbenchError(f"A special's name is up to 40 letters and digits, not {quote(name)}.")
    if fold(name) in map(fold, cards.all_names()):
        raise WorkbenchError(f"Pairs already has a card called {quote(name)}.")
    return name


def _special_answer(act: Any, allows: Any, worth: Any, has_target: bool) -> Callable[..., int]:
    def with_both(function: Any) -> Any:
        return function if has_target else lambda player, _: function(player)

    act, allows, worth = map(with_both, (act, allows, worth))

    def answer(state: State, request: int, seat: int, other: int, _: int, __: int) -> int:
        if other == seat or (other != NONE) != has_target:
            return 0
        player, target = Player(state, seat, request), Player(state, other, request)
        if request == Request.ALLOWS:
            allowed = allows(player, target)
            return 0 if allowed is None or not allowed else 1
        if request == Request.WORTH:
            return to_fixed_point(worth(player, target), _PARTS)
        act(player, target)
        return 0

    return answer


def chosen_specials(switches: Mapping[str, Any]) -> list[CustomRule]:
    """The designer's specials that the switch names, in the order of their faces."""
    named = switches["specials"] if isinstance(switches["specials"], Mapping) else ()
    known = {fold(name): each for name, each in custom.defined(SPECIAL).items()}
    return [known[name] for name in sorted(map(fold, named)) if name in known]
