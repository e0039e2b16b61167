"""The cards and the rules in Python that the switches choose, and their tables in the state."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from workbench.games.pairs import cards
from workbench.games.pairs.cards import Role
from workbench.games.pairs.custom.decorators import AWARD, ENDING, TIE_BREAK, chosen_specials
from workbench.games.pairs.state import ENDING_SLOT, FIRST_SPECIAL_SLOT, State
from workbench.kit import Card
from workbench.kit.custom import MAX_CUSTOM_RULES


def all_cards(switches: Mapping[str, Any]) -> list[Card]:
    """Every face, with the number of copies that the switches give it."""
    specials = [each.card for each in cards.specials(switches["colours"])]
    if switches["crone_target"] == "most":
        specials = [replace(c, text=c.text.replace("the fewest", "the most")) for c in specials]
    specials += (Card(r.name, "special", text=r.details.text) for r in chosen_specials(switches))
    counted = (replace(c, count=cards.copies_of(c, switches["specials"])) for c in specials)
    return [*cards.ranked_cards(switches["colours"], switches["ranks"]), *counted]


def special_slots(switches: Mapping[str, Any]) -> range:
    """The slots that are free for a designer's specials."""
    last_are_taken = ENDING.chosen(switches) or TIE_BREAK.chosen(switches)
    return range(FIRST_SPECIAL_SLOT, ENDING_SLOT if last_are_taken else MAX_CUSTOM_RULES)


def write_deck(switches: Mapping[str, Any], state: State) -> None:
    suits = cards.suits_in(switches["colours"])
    state.first_suit, state.suit_bits = cards.SUITS.index(suits[0]), (len(suits) - 1).bit_length()
    for entry, each in zip(state.special_faces, cards.specials(switches["colours"]), strict=False):
        entry.role, entry.suits = each.role, sum(1 << cards.SUITS.index(s) for s in each.suits)


def write_custom_rules(switches: Mapping[str, Any], state: State) -> None:
    """Give each of a designer's rules its slot."""
    for kind in (AWARD, ENDING, TIE_BREAK):
        if chosen := kind.chosen(switches):
            state.custom_keys[kind.slot] = chosen.key
    specials = zip(chosen_specials(switches), special_slots(switches), strict=False)
    for index, (special, slot) in enumerate(specials, len(cards.specials(switches["colours"]))):
        state.custom_keys[slot] = special.key
        state.special_faces[index].role, state.special_faces[index].slot = Role.CUSTOM, slot
