"""The rule book of a game that writes none, made from its rules, zones and switches."""

import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from workbench.engine.model.book import MARK, Book, Passage
from workbench.engine.model.game import Game, GameSetup
from workbench.engine.model.switches import Rule, Switch
from workbench.engine.model.zones import Zone
from workbench.text import listing, quote

_NUMBER_WORDS = dict(
    enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), start=2)
)
_WORDS_QUOTED = 5
_SEEN = {
    "everyone": "The cards lie face up.",
    "owner": "Only their owner may look at the cards.",
    "nobody": "The cards lie face down, and nobody may look at them.",
}


def default_book(game: Game[Any], setup: GameSetup) -> Book:
    """The rules keep their order: set-up until the first phase, and play until an ending."""
    unused = game.unused_rules(setup)
    rules = [rule for rule in game.rules if rule.id not in unused]
    worded = {rule.id: _passage(game, rule, setup.switches) for rule in rules}
    ids, phases = list(worded), {phase.rule for phase in game.phases}
    endings = [each for each in ids if each in {ending.rule for ending in game.endings} - phases]
    start = next((at for at, each in enumerate(ids) if each in phases), 0)
    end = next((at for at, each in enumerate(ids) if at > start and each in endings), len(ids))
    wins = {ending.rule for ending in game.endings if not ending.stalled}

    def between(first: int, last: int) -> list[Passage]:
        return [worded[each] for each in ids[first:last] if each not in endings]

    return Book(
        aim=[worded[each] for each in endings if each in wins],
        setup=between(0, start),
        turn=between(start, end),
        ending=[worded[each] for each in endings],
        topics={
            "Further rules": between(end, len(ids)),
            "Where the cards lie": [_zone(z) for z in game.zones if z.rule not in unused],
        },
    )


def _passage(game: Game[Any], rule: Rule, values: Mapping[str, Any]) -> Passage:
    """A rule's text describes the defaults, so each changed switch must be worked into it."""
    switches = [switch for switch in game.switches if switch.rule == rule.id]
    changed = [switch for switch in switches if values[switch.name] != switch.default]
    text = _without_ids(rule.text, game.rules)
    places = {s.name: place for s in changed if (place := _sole_mention(s, switches, text))}
    for name, place in sorted(places.items(), key=lambda pair: -pair[1].start()):
        text = _replaced(text, place, values[name])
    sentences = [text]
    for switch in switches:
        value = values[switch.name]
        if switch.name in places and isinstance(value, int):
            continue
        if switch.name in places or (_is_number(switch) and not _mentions(switch, rule.text)):
            sentences.append(f"{_topic(switch)}: {_worded(value)}.")
        elif switch in changed:
            is_void = value is False and len(switches) == 1 and _only_forbids(game, rule)
            sentences = [*(() if is_void else sentences), _exception(switch, value)]
            _warn_of_exception(game, rule, switch)
    is_ours = rule.basis == "ruling" or rule.ruling or changed
    has_author = any(each.basis == "written" for each in game.rules)
    return Passage(" ".join(sentences) + MARK * bool(is_ours and has_author), rules=rule.id)


def _is_number(switch: Switch) -> bool:
    return type(switch.default) is int


def _mentions(switch: Switch, text: str) -> list[re.Match[str]]:
    """Where `text` gives the default of a number or a choice."""
    if _is_number(switch):
        forms = [f"{switch.default}", f"{switch.default:,}", _NUMBER_WORDS.get(switch.default)]
    else:
        forms = [_worded(switch.default)] if isinstance(switch.default, str) else []
    pattern = "|".join(re.escape(form) for form in forms if form)
    whole = rf"(?<![\w-])(?<!\d[.,])(?:{pattern})(?!\w|[.,]\d)"
    return list(re.finditer(whole, text, re.IGNORECASE)) if pattern else []


def _sole_mention(switch: Switch, siblings: Sequence[Switch], text: str) -> re.Match[str] | None:
    """The one place in `text` that can only stand for `switch`, if there is such a place."""
    found = _mentions(switch, text)
    alike = [other for other in siblings if _worded(other.default) == _worded(switch.default)]
    return found[0] if len(found) == len(alike) == 1 else None


def _replaced(text: str, place: re.Match[str], value: object) -> str:
    word, rest = _worded(value), text[place.end() :]
    if 1 in (value, place[0] == "1") and (noun := re.match(r" (\w+?)s?\b", rest)):
        is_counted = place[0] == "1" or noun[0].endswith("s")
        rest = f" {noun[1]}{'s' * (value != 1)}{rest[noun.end() :]}" if is_counted else rest
    return text[: place.start()] + (word.capitalize() if place[0].istitle() else word) + rest


def _only_forbids(game: Game[Any], rule: Rule) -> bool:
    """Whether all that comes of `rule` is one reason to refuse a move."""
    parts: list[Any] = [*game.zones, *game.phases, *game.endings, *game.events]
    refusals = [refusal for refusal in game.refusals if rule.id in refusal.rules]
    return len(refusals) == 1 and all(part.rule != rule.id for part in parts)


def _exception(switch: Switch, value: object) -> str:
    topic = _topic(switch)
    topic = topic[0].lower() + topic[1:]
    if value is True:
        return f"But in this game, {topic}."
    if value is False:
        return f"In this game it does not hold that {topic}."
    return f"But in this game, {topic}: {_worded(value)}."


def _warn_of_exception(game: Game[Any], rule: Rule, switch: Switch) -> None:
    warnings.warn(
        f"The text of {rule.id} could not be reworded for {switch.name}, so the change is stated as"
        f" an exception. To word it yourself, give {game.title} a method write_book.",
        stacklevel=1,
    )


def _topic(switch: Switch) -> str:
    return switch.help.rstrip(". ") or _worded(switch.name).capitalize()


def _worded(value: object) -> str:
    if isinstance(value, Mapping):
        return listing(f"{entry} for {name}" for name, entry in value.items())
    return str(value).replace("_", " ")


def _without_ids(text: str, rules: Sequence[Rule]) -> str:
    """An id such as E3 gives way to its rule's first words, or in brackets to nothing."""
    for rule in (rule for rule in rules if re.fullmatch(r"[A-Z]+\d+", rule.id)):
        opening = quote(" ".join(rule.text.split()[:_WORDS_QUOTED]).rstrip(".,;:") + "…")
        text = f"the rule {opening}".join(
            re.split(rf"\b{rule.id}\b", text.replace(f" ({rule.id})", ""))
        )
    return text


def _zone(zone: Zone) -> Passage:
    def sentences() -> Iterator[str]:
        yield "Each player has their own." if zone.per_player else "It is shared by all."
        yield "It holds one card at most." if zone.single else ""
        yield _SEEN[zone.seen_by]

    name = _worded(zone.name).capitalize()
    return Passage(*sentences(), title=f"{name} pile" if zone.stack else name)
