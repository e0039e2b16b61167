"""The patterns of the basic grammar, each with its meaning."""

from workbench.games.hoarders.model.enums import (
    ALL_COLOURS,
    COLOUR_NAMES,
    KIND_NAMES,
    Ban,
    Colours,
    Count,
    Moment,
    Subject,
)
from workbench.games.hoarders.script import Amount, DiscardCards, Do, Players, RemoveItself, When
from workbench.games.hoarders.text.basic.scanner import spelt
from workbench.kit import NONE

_ONE_COLOUR = "[token] of (any 1|1|a single|any|a|the same) colour [of your choice]"
_A_PLAYER = "((a|another|any other|target|that|the same) (player|opponent) [of your choice])"
_EACH_OTHER = "((each|all) (other player|opponent))"
_A_HOARDER = "(a|1|another|any|target) hoarder [card]"
_YOURS = "you (have|control|own) [in play]"
_WHENEVER = "(whenever|when|each time) you gain"
_TARGET, _ANY_TARGET = Players(Subject.TARGET), Players(Subject.ANY_TARGET)
_RIVALS = {_A_PLAYER: _TARGET, _EACH_OTHER: Players(Subject.OTHERS)}

SUBJECTS = {
    "you": Players(),
    **_RIVALS,
    "((each|all) player|everyone|everybody)": Players(Subject.EVERYBODY),
}

# What any subject can do.
PREDICATES = {
    "(gain|gains|get|gets) TOKENS": Do("Gain"),
    "(lose|loses) TOKENS": Do("Lose"),
    f"(lose|loses) N {_ONE_COLOUR}": Do("Lose", colour=Colours.ONE),
    "(draw|draws) N [card] [from the (draw pile|deck)]": Do("Draw"),
    "(discard|discards) N (random card|[card] at random)": Do("DiscardAtRandom"),
}


def _done_to(whom: str, players: Players) -> dict[str, Do]:
    cards = "N ([card] at random|[random] card)"
    return {
        f"(steal|take) TOKENS from {whom}": Do("Steal", players),
        f"(steal|take) N {_ONE_COLOUR} from {whom}": Do("Steal", players, colour=Colours.ONE),
        f"(take|steal) {cards} from {whom} [hand] [at random]": Do("TakeFromHand", players),
        f"look at {whom} goal [card]": Do("LookAtGoal", players),
        f"look at {whom} hand": Do("LookAtHand", players),
    }


# What only the card's player can do.
COMMANDS = {
    f"(gain|get) N {_ONE_COLOUR}": Do("Gain", colour=Colours.ONE),
    "steal TOKENS": Do("Steal", _TARGET),
    f"steal N {_ONE_COLOUR}": Do("Steal", _TARGET, colour=Colours.ONE),
    **{words: do for rival in _RIVALS.items() for words, do in _done_to(*rival).items()},
    f"convert up to N {_ONE_COLOUR} (to|into) another [colour]": Do(
        "Convert", amount=Amount(up_to=True), colour=Colours.ONE
    ),
    f"(exchange|trade) N {_ONE_COLOUR} [{_YOURS}] (for|with) N2 [token] (of any (colour|colours) "
    f"(from {_A_PLAYER}|{_A_PLAYER} (has|controls))|(of|from) {_A_PLAYER} [token])": Do(
        "Exchange", _TARGET, colour=Colours.ONE
    ),
    "(take|return) (a|1|any) card [of your choice] from the discard pile [(to|into) your hand]": Do(
        "TakeDiscarded"
    ),
    "take the top (card (of|from) the discard pile|discard)": Do("TakeTopDiscard"),
    f"(remove|destroy) {_A_HOARDER} [of your choice] [(from|in) play]": Do(
        "RemoveHoarder", _ANY_TARGET
    ),
    f"(take over|(take|gain) control of|steal) ({_A_HOARDER}|{_A_PLAYER} hoarder) [of your choice] "
    f"[from {_A_PLAYER}]": Do("TakeOverHoarder", _TARGET),
    "(remove|destroy) (a|1|any|target) restriction [card] [of your choice] [(from|in) play]": Do(
        "RemoveRestriction", _ANY_TARGET
    ),
    f"(swap|exchange|trade) [your] goal [card] with {_A_PLAYER}": Do("SwapGoals", _TARGET),
}


def custom_command(phrase: str) -> tuple[str, Do]:
    """The pattern and the meaning of a designer's phrase."""
    blanks = {"N": "N", "COLOUR": "COLOUR", "ONE_COLOUR": _ONE_COLOUR, "PLAYER": _A_PLAYER}
    words = phrase.split()
    pattern = " ".join(blanks.get(word) or spelt(word).strip() for word in words)
    players = _TARGET if "PLAYER" in words else Players()
    colour = Colours.ONE if "ONE_COLOUR" in words else NONE
    return pattern, Do("CustomEffect", players, colour=colour, custom=phrase)


MULTIPLIERS = {
    f"(for each|per) (hoarder {_YOURS}|of your hoarder)": Count.OWN_HOARDERS,
    "(for each|per) hoarder in play": Count.ALL_HOARDERS,
    "(for each|per) card in [your] hand": Count.CARDS_IN_HAND,
    "(for each|per) (other player|opponent)": Count.OTHER_PLAYERS,
}

AT_LEAST = dict.fromkeys(("at least N", "N or more"))
TOKEN_COUNTS = {
    **{f"{name} [token]": colour for colour, name in enumerate(COLOUR_NAMES)},
    "[token] of (any 1|1|a single|the same) colour": Count.LARGEST_PILE,
    "(token [in (all|total)]|in (all|total))": Count.ALL_TOKENS,
}
COUNTS = {
    **TOKEN_COUNTS,
    "hoarder [in play]": Count.OWN_HOARDERS,
    "card in [your] hand": Count.CARDS_IN_HAND,
}

# What an ability waits for. An anytime ability waits for nothing.
TIMINGS = {
    "(anytime|[at] any time)": None,
    "at the (start|beginning) of (your|each of your) (turn|turns)": When(Moment.TURN_START),
    f"{_WHENEVER} COLOURS": When(Moment.GAIN),
    f"{_WHENEVER} token": When(Moment.GAIN),
}

COSTS: dict[str, DiscardCards | RemoveItself | None] = {
    "(pay|spend) TOKENS": None,
    "discard N [card] [from [your] hand]": DiscardCards(),
    "discard N [card] from [your] hand or [your] holding [area]": DiscardCards(from_holding=True),
    "(remove|sacrifice) this (card|hoarder) [from play]": RemoveItself(),
}

KINDS = {f"[any|a] {name} [card]": Ban.PLAYING << kind for kind, name in enumerate(KIND_NAMES)}
# What is forbidden, besides any colours that are named.
BANS = {
    "(gain|receive) [any] [more] COLOURS": 0,
    "(gain|receive) [any] [more] token": ALL_COLOURS,
    "draw [any] [card]": Ban.DRAWING | Ban.EXTRA_DRAWING,
    "draw [any] extra card": Ban.EXTRA_DRAWING,
    "hoard": Ban.HOARDING,
    "use [any] hoarder": Ban.HOARDING | Ban.ANYTIME,
    "play [any] card": sum(KINDS.values()),
    **{f"play {kind}": ban for kind, ban in KINDS.items()},
}
