"""Checking that a game's declarations are all there, and fit each other."""

import inspect
from collections.abc import Iterator
from typing import Any, get_args

from workbench.engine.model.counters import Counter
from workbench.engine.model.declarations import RuleFunctions
from workbench.engine.model.records import blank
from workbench.engine.model.setup import read_switches
from workbench.engine.model.state import (
    MAX_CARD_COUNTERS,
    MAX_MEASURES,
    MAX_PILES,
    MAX_PLAY_VERB,
    MAX_SECRETS,
)
from workbench.engine.model.zones import Audience, Zone
from workbench.errors import WorkbenchError
from workbench.kit.earlier_names import Program
from workbench.kit.game import Game
from workbench.kit.verbs import THEIR, Verb
from workbench.names import unknown
from workbench.text import listing, quote

_NEEDED = {
    "name": 'the word that files and calls use, such as "my_game"',
    "title": "what people read",
    "seats": "the numbers of players, such as range(2, 5)",
    "layout": "the class of its state",
    "program": "its RuleFunctions",
    "rules": "a tuple of Rule",
    "zones": "a tuple of Zone",
    "phases": "a tuple of Phase",
    "endings": "a tuple of Ending",
    "events": "its EventKinds",
}
_LISTS = (
    "rules",
    "zones",
    "phases",
    "endings",
    "switches",
    "counters",
    "measures",
    "columns",
    "card_counters",
)
_PARAMETERS = {
    "deal": ("state",),
    "legal": ("state", "moves"),
    "refusals": ("state", "move"),
    "apply": ("state", "move"),
    "score_move": ("state", "move"),
    "score_position": ("state", "seat"),
    "resample": ("state", "seat"),
}
_MOST_KINDS = _MOST_MARKS = 15
_MOST_PHASES = _MOST_ENDINGS = 63


def missing_parts(game: Game[Any]) -> Iterator[str]:
    for name, meaning in _NEEDED.items():
        if not getattr(game, name, None):
            yield f"The game needs `{name}`: {meaning}."
    for name in _LISTS:
        if not isinstance(getattr(game, name, ()), tuple | list):
            yield f"`{name}` must be a tuple. One with a single entry needs a comma after it."
    if not isinstance(getattr(game, "seats", range(0)), range | tuple | list):
        yield f"`seats` must be {_NEEDED['seats']}."
    if not isinstance(program := getattr(game, "program", None), RuleFunctions | Program | None):
        yield "`program` must be RuleFunctions(deal, refusals, apply)."
    elif (
        program and not game.verbs and (type(game).read_move is Game.read_move or not program.legal)
    ):
        yield "The game needs `verbs`: its Verbs, with at least one kind of move."


def faults(game: Game[Any]) -> Iterator[str]:
    yield from _function_faults(game)
    yield from _limit_faults(game)
    for zone in game.zones:
        yield from (f"The zone {zone.name} {fault}." for fault in _zone_faults(zone))
    for counter in game.counters:
        yield from (f"The counter {counter.name} {fault}." for fault in _counter_faults(counter))
    for kept in game.card_counters:
        if kept.role not in ("tokens", "number", "player"):
            yield f'The card counter {kept.name} must have the role "tokens", "number" or "player".'
    if any(verb > MAX_PLAY_VERB for verb in game.play_verbs):
        yield f"The verbs that play a card must be among the first {MAX_PLAY_VERB + 1}."
    for verb in game.verbs:
        yield from (f"In {quote(verb.form)}: {fault}" for fault in _verb_faults(game, verb))
    if game.refusals.if_able and game.program.legal:
        yield "A refusal with if_able does not work with your own `legal`. Leave out one of them."
    for switch in game.switches:
        try:
            switch.parse(switch.default)
        except WorkbenchError as error:
            yield f"The default of a switch is not among its values. {error}"


def _function_faults(game: Game[Any]) -> Iterator[str]:
    functions = [(name, getattr(game.program, name), p) for name, p in _PARAMETERS.items()]
    functions += [(f"the measure {m.name}", m.function, ("state", "seat")) for m in game.measures]
    for name, function, parameters in functions:
        try:
            if function is not None or name not in ("legal", "resample"):
                inspect.signature(function).bind(*parameters)
        except TypeError:
            given = getattr(function, "__name__", quote(function))
            yield f"For {name}, give a function of ({', '.join(parameters)}). {given} is not one."


def _limit_faults(game: Game[Any]) -> Iterator[str]:
    more_seats = max(game.seats) - 1
    piles = 1 + sum(1 + more_seats * zone.per_player for zone in game.zones)  # one is `out`
    for what, count, most in (
        (f"piles with {max(game.seats)} players", piles, MAX_PILES),
        ("kinds of card", len({k for zone in game.zones for k in zone.holds}), _MOST_KINDS),
        ("measures", len(game.measures), MAX_MEASURES),
        ("secret counters", sum(c.seen_by != "everyone" for c in game.counters), MAX_SECRETS),
        ("marks", len(game.marks), _MOST_MARKS),
        ("card counters", len(game.card_counters), MAX_CARD_COUNTERS),
        ("phases", len(game.phases), _MOST_PHASES),
        ("endings", len(game.endings), _MOST_ENDINGS),
    ):
        if count > most:
            yield f"It has {count} {what}; at most {most} are possible."


def _audience_faults(part: Zone | Counter) -> Iterator[str]:
    if part.seen_by not in get_args(Audience):
        yield f"must be seen_by {listing(map(quote, get_args(Audience)), 'or')}"
    elif part.seen_by == "owner" and not part.per_player:
        yield "is seen by its owner, but has none. Add per_player=True"


def _zone_faults(zone: Zone) -> Iterator[str]:
    yield from _audience_faults(zone)
    if zone.optional and zone.per_player:
        yield "is optional, so it cannot be per_player"
    if isinstance(zone.holds, str) or not zone.holds:
        yield 'must hold a tuple of kinds of card, such as ("card",)'


def _counter_faults(counter: Counter) -> Iterator[str]:
    yield from _audience_faults(counter)
    if counter.role not in ("tokens", "detail", "internal"):
        yield 'must have the role "tokens", "detail" or "internal"'
    if not counter.values:
        yield "has a `low` above its `high`"
    if counter.shuffled and (counter.seen_by == "everyone" or not counter.per_player):
        yield "can be shuffled only if it is per_player, and not seen by everyone"
    if counter.seen_by != "everyone" and counter.role == "tokens":
        yield 'cannot be both secret and tokens. Give it the role "detail"'
    is_bounded = counter.shuffled or counter.words or counter.low is not None
    if counter.seen_by != "everyone" and not is_bounded:
        yield "is secret, so give it `words`, or `low` and `high`, to say which values it can have"


def _verb_faults(game: Game[Any], verb: Verb) -> Iterator[str]:
    zones = {zone.name: zone for zone in game.zones}
    for source in verb.sources.values():
        if (name := source.removeprefix(THEIR)) not in zones:
            yield unknown("zone", name, zones)
        elif zones[name].optional:
            yield f"The zone {name} is optional, so it cannot be a source."
        elif name != source and not zones[name].per_player:
            yield f'The zone {name} is shared, so leave out "their".'
    if verb.phase is not None and verb.phase not in range(len(game.phases)):
        yield f"The phase must be an index into `phases`, not {quote(verb.phase)}."
    zone = zones.get(verb.sources.get("card", ""))
    if verb.trigger and not (zone and zone.per_player):
        yield "A trigger must take its card from a zone of the player who moves."


def card_faults(game: Game[Any]) -> Iterator[str]:
    cards = game.cards(read_switches(game, {}, []), game.deck)
    if not cards:
        yield "The game needs cards: set `faces` or `deck_file`."
    if game.columns and len(cards) > (room := len(blank(game.layout).faces)):
        yield f"It has {len(cards)} different cards, but the list `faces` has room for {room}."
    shared = {kind for zone in game.zones if not zone.per_player for kind in zone.holds}
    held = {kind for zone in game.zones for kind in zone.holds}
    for kind in dict.fromkeys(card.kind for card in cards if card.count):
        if kind not in held:
            yield f"No zone holds the kind {quote(kind)}. The zones hold {listing(sorted(held))}."
        elif kind not in shared and not isinstance(game.program, Program):
            yield f"Cards start in a shared zone, and none holds the kind {quote(kind)}."
    for card in cards:
        for name in card.values.keys() - {column.name for column in game.columns}:
            yield f"{card.name} has a value for {name}, which is not among the game's `columns`."
        for column in game.columns:
            try:
                column.parse(card.values.get(column.name, column.default))
            except WorkbenchError as error:
                yield f"{card.name}: {error}"
