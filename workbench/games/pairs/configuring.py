"""The cards and the rules in Python that the switches choose, and their tables in the state."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from workbench.games.pairs import cards
from workbench.games.pairs.cards import Definition, Role
from workbench.games.pairs.custom.decorators import AWARD, ENDING, TIE_BREAK, chosen_specials
from workbench.games.pairs.state import ENDING_SLOT, FIRST_SPECIAL_SLOT, State
from workbench.kit import NONE, Card
from workbench.kit.custom import MAX_CUSTOM_RULES


def definitions(switches: Mapping[str, Any]) -> list[Definition]:
    """Every face, with the number of copies that the switches give it."""
    designers = (
        Definition(Card(each.name, "special", text=each.details.text), Role.CUSTOM)
        for each in chosen_specials(switches)
    )
    specials = (
        replace(
            each, card=replace(each.card, count=cards.copies_of(each.card, switches["specials"]))
        )
        for each in (*cards.specials(switches["colours"]), *designers)
    )
    return [*cards.ranked_cards(switches["colours"], switches["ranks"]), *specials]


def special_slots(switches: Mapping[str, Any]) -> range:
    """The slots that are free for a designer's specials."""
    last_are_taken = ENDING.chosen(switches) or TIE_BREAK.chosen(switches)
    return range(FIRST_SPECIAL_SLOT, ENDING_SLOT if last_are_taken else MAX_CUSTOM_RULES)


def write_faces(switches: Mapping[str, Any], state: State) -> None:
    suits = cards.suits_in(switches["colours"])
    state.first_suit, state.suit_count = cards.SUITS.index(suits[0]), len(suits)
    for face, each in zip(state.faces, definitions(switches), strict=False):
        face.role, face.rank = each.role, NONE if each.rank is None else each.rank
        face.suits = sum(1 << cards.SUITS.index(suit) for suit in each.suits)


def write_custom_rules(switches: Mapping[str, Any], state: State) -> None:
    """Give each of a designer's rules its slot. The faces must be written first."""
    for kind in (AWARD, ENDING, TIE_BREAK):
        if chosen := kind.chosen(switches):
            state.custom_keys[kind.slot] = chosen.key
    faces = (face for face in state.faces if face.role == Role.CUSTOM)
    specials = zip(chosen_specials(switches), special_slots(switches), faces, strict=False)
    for special, slot, face in specials:
        state.custom_keys[slot], face.slot = special.key, slot
