"""The versions of the scenario format."""

from collections.abc import Mapping
from typing import Any

from workbench.engine.model.cards import ability_column

FORMAT = 1
# Adds `_NEW_KEYS`, sealed moves, a list of winners, and cards' logic, costs and counters.
NEWEST_FORMAT = 2

_NEW_KEYS = ("reached", "pending", "resume_seat", "playtest", "from_paper")


def format_of(document: Mapping[str, Any]) -> int:
    """The oldest format that can hold `document`, which the product has made."""
    lines = [document, *document.get("branches", ())]
    entries = [e for line in lines for e in line.get("moves", ()) if isinstance(e, Mapping)]
    owners = [document, *entries]
    nested = [owner[key] for owner in owners for key in ("set", "expect") if key in owner]
    return NEWEST_FORMAT if any(map(_is_new, [*owners, *nested])) else FORMAT


def _is_new(keys: Mapping[str, Any]) -> bool:
    has_sealed = any("sealed" in player for player in keys.get("players", ()))
    has_new_cards = any(map(_is_new_card, keys.get("deck") or ()))
    has_new_keys = not keys.keys().isdisjoint(_NEW_KEYS)
    has_winners = isinstance(keys.get("winner"), list)
    return has_sealed or has_new_cards or has_new_keys or has_winners or _has_counters(keys)


def _has_counters(keys: Mapping[str, Any]) -> bool:
    """Whether a card in any zone has counters."""
    holders = (keys, *keys.get("players", ()))
    zones = (zone for holder in holders for key, zone in holder.items() if key != "deck")
    return any(map(_holds_counters, zones))


def _holds_counters(zone: object) -> bool:
    if isinstance(zone, Mapping):
        return "card" in zone and "counters" in zone
    return isinstance(zone, list) and any(map(_holds_counters, zone))


def _is_new_card(row: Mapping[str, Any]) -> bool:
    """A reader of format 1 would pass over these, and play another card.

    A number is the value in one of a game's own columns.
    """
    further = (row.get(column) for column in ("logic", "cost", ability_column(0)))
    return "\n" in row["text"] or any(isinstance(cell, str) for cell in further)
