"""Checking a game's names, sentences and citations."""

from collections import Counter
from collections.abc import Iterable, Iterator
from string import Formatter
from typing import Any

from workbench.engine.model.cards import DECK_COLUMNS
from workbench.engine.model.setup import DEFAULT_NAMES, Setup, read_switches
from workbench.engine.query.facts import select
from workbench.errors import WorkbenchError
from workbench.kit.game import Game
from workbench.names import unknown
from workbench.text import fold, listing, quote

_EVENT_BLANKS = ("player", "other", "card", "second", "face", "amount")
_SHARED_FACTS = ("turn", "to_move", "winner", "phase", "ending", "round", "moves", "out")


def faults(game: Game[Any]) -> Iterator[str]:
    names = DEFAULT_NAMES[: max(game.seats)]
    setup = Setup(game, names, read_switches(game, {}, []), game.deck)
    yield from _repeated_names(game, setup)
    yield from _unknown_rules(game)
    for kind in game.events:
        blanks = (*_EVENT_BLANKS, *["word"] * bool(kind.words))
        for sentence in (kind.sentence, kind.others):
            yield from _bad_blanks(f"The event {kind.name}", sentence, blanks)
    for refusal in game.refusals:
        yield from _bad_blanks(
            f"The refusal {quote(refusal.sentence)}", refusal.sentence, ["player", "other"]
        )
    zones = [zone.name for zone in game.zones]
    for verb in game.verbs:
        if verb.zone is not None and verb.zone not in zones:
            yield f"In {quote(verb.form)}: {unknown('zone', verb.zone, zones)}"
    try:
        select(setup, game.charted)
    except WorkbenchError as error:
        yield f"In `charted`: {error}"


def _repeated_names(game: Game[Any], setup: Setup) -> Iterator[str]:
    def facts(per_player: bool) -> list[str]:
        counters = (c for c in game.all_counters if c.per_player == per_player)
        return [
            *(zone.name for zone in game.zones if zone.per_player == per_player),
            *(c.name if per_player or not c.within else f"{c.within}.{c.name}" for c in counters),
            *([measure.name for measure in game.measures] if per_player else _SHARED_FACTS),
            *["sealed"] * (per_player and any(phase.sealed for phase in game.phases)),
        ]

    groups: dict[str, Iterable[str]] = {
        "rules": (rule.id for rule in game.rules),
        "cards": (card.name for card in setup.cards),
        "phases": (phase.name for phase in game.phases),
        "endings": (ending.name for ending in game.endings),
        "switches": (switch.name for switch in game.switches),
        "columns": (*DECK_COLUMNS, *(column.name for column in game.columns)),
        "card counters": (counter.name for counter in game.card_counters),
        "verbs": (verb.form for verb in game.verbs),
        "facts of the table": facts(per_player=False),
        "facts of a player": facts(per_player=True),
    }
    for what, names in groups.items():
        for name, count in Counter(map(fold, names)).items():
            if count > 1:
                yield f"Two {what} are called {quote(name)}."


def _unknown_rules(game: Game[Any]) -> Iterator[str]:
    parts: dict[str, Iterable[Any]] = {
        "zone": game.zones,
        "phase": game.phases,
        "ending": game.endings,
        "event": game.events,
        "switch": game.switches,
        "card counter": game.card_counters,
    }
    cited = [(f"{what} {part.name}", part.rule) for what in parts for part in parts[what]]
    cited += [(f"refusal {quote(r.sentence)}", rule) for r in game.refusals for rule in r.rules]
    known = {fold(rule.id) for rule in game.rules}
    for part, rule in cited:
        if fold(rule) not in known:
            yield f"The {part} cites the rule {quote(rule)}, which is not among the game's `rules`."


def _bad_blanks(part: str, sentence: str, allowed: Iterable[str]) -> Iterator[str]:
    try:
        blanks = [blank for _, blank, _, _ in Formatter().parse(sentence) if blank is not None]
    except ValueError:
        yield f"{part} has a brace that is not closed."
        return
    for blank in blanks:
        if blank not in allowed:
            hint = "Give it `words`" if blank == "word" and "card" in allowed else ""
            known = listing(f"{{{name}}}" for name in allowed)
            yield f"{part} has the blank {{{blank}}}. {hint or f'It may have {known}'}."
