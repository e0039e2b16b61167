"""Decks: checking a card, the stand-in deck, and writing a deck into the state's tables."""

import csv
import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from importlib import resources

from workbench.games.hoarders import card_tables as b
from workbench.games.hoarders.card_tables import Book
from workbench.games.hoarders.text import AbilityText, Script, parse
from workbench.games.hoarders.text.phrases import EFFECT
from workbench.kit import Card, Deck, Paragraph
from workbench.kit.custom import CustomRule, defined
from workbench.kit.text import listing, numbered

_KINDS = numbered("kind of card", b.KIND_NAMES)
_MEASURES = (*b.COLOUR_NAMES, "of one colour", "tokens in all")
_ABILITY_FIELDS = (
    *("timing", "cues", "if_count", "if_least", "discards", "from_holding", "removes_itself"),
    *("free", "plain", "asks", "trade", "must_hold", "steals"),
)


def script_of(card: Card) -> Script:
    return parse(_KINDS[card.kind], card.text)


def read_card(card: Card) -> Card:
    """Check a card's kind and text, and fill in how it is drawn."""
    kind, script = _KINDS[card.kind], script_of(card)
    lines = tuple(Paragraph(a.text, italic=a.timing == b.ANYTIME) for a in script.abilities)
    permanent = kind < b.ACTION
    return dataclasses.replace(
        card,
        kind=b.KIND_NAMES[kind],
        lines=lines or (Paragraph(card.text),),
        permanent=permanent,
        colour=_colour(script) if permanent else "",
    )


def _colour(script: Script) -> str:
    """The one colour that a card asks for, forbids or brings, if there is just one."""
    needed = sum(1 << measure for measure, need in enumerate(script.needs) if need)
    concerned = needed | script.bans & b.ALL_COLOURS | script.yields
    return next((name for n, name in enumerate(b.COLOUR_NAMES) if concerned == 1 << n), "")


def with_goal_tokens(card: Card, amount: int) -> Card:
    """H2: a Goal that asks for `amount` wherever it had a number. Other cards stay as they are."""
    needs = script_of(card).needs
    asked = [f"{amount} {what}" for what, need in zip(_MEASURES, needs, strict=True) if need]
    return read_card(dataclasses.replace(card, text=f"Have {listing(asked)}")) if asked else card


def _stand_in() -> Deck:
    table = resources.files(__package__).joinpath("stand-in.csv").read_text(encoding="utf-8")
    cards = (
        Card(row["name"], row["kind"], int(row["count"]), row["text"], row["source"])
        for row in csv.DictReader(table.splitlines())
    )
    return Deck("hoarders", tuple(map(read_card, cards)))


STAND_IN = _stand_in()


def distinct_abilities(cards: Iterable[Card]) -> list[tuple[AbilityText, ...]]:
    """Each card's abilities, once for all the cards that do the same."""
    return list(dict.fromkeys(script_of(card).abilities for card in cards))


def custom_effects(cards: Iterable[Card]) -> list[CustomRule]:
    """The designer's effects that these cards use, in the order of their slots."""
    abilities = (ability for group in distinct_abilities(cards) for ability in group)
    names = dict.fromkeys(e.custom for ability in abilities for e in ability.effects if e.custom)
    return [defined(EFFECT)[name] for name in names]


def write_book(cards: Sequence[Card], book: Book) -> None:
    slots = {each.name: slot for slot, each in enumerate(custom_effects(cards))}
    firsts, abilities, effects = {}, 0, 0
    for group in distinct_abilities(cards):
        firsts[group] = abilities
        for ability in group:
            _write_ability(ability, book, abilities, effects, slots)
            abilities, effects = abilities + 1, effects + len(ability.effects)
    for card, face in zip(cards, book.faces, strict=False):
        script = script_of(card)
        face.kind, face.bans, face.yields = _KINDS[card.kind], script.bans, script.yields
        face.first, face.count = firsts[script.abilities], len(script.abilities)
        face.anytime = any(ability.timing == b.ANYTIME for ability in script.abilities)
        face.needs[:] = script.needs


def _write_ability(
    ability: AbilityText, book: Book, index: int, first_effect: int, slots: Mapping[str, int]
) -> None:
    row = book.abilities[index]
    row.first, row.count, row.pay[:] = first_effect, len(ability.effects), ability.pay
    for name in _ABILITY_FIELDS:
        setattr(row, name, getattr(ability, name))
    for place, effect in enumerate(ability.effects, first_effect):
        fields = vars(effect) | {"op": effect.op + slots.get(effect.custom, 0)}
        del fields["custom"]
        for name, value in fields.items():
            setattr(book.effects[place], name, value)
    book.cues |= ability.cues
