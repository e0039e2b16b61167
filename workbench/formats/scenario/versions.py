"""The versions of the scenario format."""

from collections.abc import Mapping
from typing import Any

FORMAT = 1
NEWEST_FORMAT = 2  # adds `reached`, sealed moves, and a list of winners


def format_of(document: Mapping[str, Any]) -> int:
    """The oldest format that can hold `document`, which the product has made."""
    lines = [document, *document.get("branches", ())]
    entries = [e for line in lines for e in line.get("moves", ()) if isinstance(e, Mapping)]
    owners = [document, *entries]
    nested = [owner[key] for owner in owners for key in ("set", "expect") if key in owner]
    return NEWEST_FORMAT if any(map(_is_new, [*owners, *nested])) else FORMAT


def _is_new(keys: Mapping[str, Any]) -> bool:
    has_sealed = any("sealed" in player for player in keys.get("players", ()))
    return has_sealed or "reached" in keys or isinstance(keys.get("winner"), list)
