"""`@award_rule` and `@special`, and how their rules get into a game."""

import inspect
import re
import warnings
from collections.abc import Callable, Mapping
from types import FunctionType
from typing import Any, NamedTuple, TypeVar, overload

from workbench.games.pairs import cards, events
from workbench.games.pairs.custom import lint
from workbench.games.pairs.custom.handles import Player
from workbench.games.pairs.enums import Award
from workbench.games.pairs.rules.awards import NO_CLAIM
from workbench.games.pairs.state import AWARD_SLOT, State, pair_count, slot_of
from workbench.kit import NONE, Card, WorkbenchError, custom, emit, rule
from workbench.kit.custom import CustomRule, Request, checked_function, to_fixed_point
from workbench.kit.text import fold, quote

F = TypeVar("F", bound=Callable[..., Any])

AWARD, SPECIAL = "award rule", "special"
BUILT_IN_AWARDS = tuple(award.name.lower() for award in Award if award != Award.CUSTOM)

_PARTS = 10**6  # scores are compared to six decimal places
_AWARD_NAME = re.compile(r"[^\W\d]\w{0,39}")
_CARD_NAME = re.compile(r"[^\W\d_](?:[^\W_]|['’ -](?=[^\W_])){0,39}")


class SpecialDetails(NamedTuple):
    text: str
    has_target: bool


def award_rule(function: F) -> F:
    """Add a value of the switch `award`, named after `function(player)`.

    The function returns the player's score, or None if they do not compete. The highest score gets
    the special, and P16 settles a tie.
    """
    score = checked_function(function, ["player"])
    name = score.__name__
    if not _AWARD_NAME.fullmatch(name) or fold(name) in BUILT_IN_AWARDS:
        raise WorkbenchError(f"An award rule cannot be called {quote(name)}. Rename the function.")
    _warn_of_misspellings(score)
    if lint.returns_nothing(score):
        warnings.warn(f"{name} returns no score, so nobody can win the award.", stacklevel=2)

    def answer(state: State, request: int, seat: int, _: int, __: int, ___: int) -> int:
        return _announced(state, seat, score(Player(state, seat, request)))

    custom.define(CustomRule(AWARD, name, (score,), answer))
    return function


def _warn_of_misspellings(*functions: FunctionType) -> None:
    for function in functions:
        code = function.__code__
        for message in lint.misspellings(function):
            warnings.warn_explicit(message, UserWarning, code.co_filename, code.co_firstlineno)


@rule
def _announced(state: State, seat: int, score: float | None) -> int:
    if score is None:
        emit(state, events.STOOD_ASIDE, seat)
        return NO_CLAIM
    claim = to_fixed_point(score, _PARTS)
    whole = (claim + _PARTS // 2) // _PARTS
    emit(state, events.SCORED, seat, amount=whole, word=int(claim != whole * _PARTS))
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
    faces = [c for h in cards.HALVES for c in (*cards.specials(h), *cards.ranked_cards(h, 0))]
    taken = {
        n
        for c in faces
        for full in (c.name, c.short, *c.aliases)
        for n in (full, cards.family(full))
    }
    if fold(name) in map(fold, taken):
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
            return 1 if allows(player, target) else 0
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


def special_cards(switches: Mapping[str, Any]) -> list[Card]:
    return [
        Card(each.name, "special", text=each.details.text) for each in chosen_specials(switches)
    ]


def write_keys(switches: Mapping[str, Any], state: State) -> None:
    if award := custom.defined(AWARD).get(switches["award"]):
        state.custom_keys[AWARD_SLOT] = award.key
    for face, each in enumerate(chosen_specials(switches), cards.FIRST_CUSTOM):
        state.custom_keys[slot_of(face)] = each.key
