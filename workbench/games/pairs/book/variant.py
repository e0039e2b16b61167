"""What the switches come to, in the terms that the passages need."""

from collections.abc import Mapping
from typing import Any

from workbench.games.pairs import cards
from workbench.games.pairs.cards import Role
from workbench.games.pairs.switches import SWITCHES


class Variant(dict[str, Any]):
    """Every switch's value. `specials` holds the number of copies of each special that has any."""

    def __init__(self, switches: Mapping[str, Any], specials: Mapping[str, int]) -> None:
        super().__init__(switches)
        self.specials = specials

    def mark(self, *names: str) -> str:
        """A † if any of these switches departs from the author's game."""
        return "†" * any(self[s.name] != s.default for s in SWITCHES if s.name in names)

    @property
    def uses_specials(self) -> bool:
        return bool(self.specials) and self["award"] != "none"

    @property
    def compares_hands(self) -> bool:
        return self["award"] in ("highest", "lowest")

    def in_play(self, role: Role) -> list[str]:
        """The names of the specials with this role that a player can come by."""
        names = (each.card.name for each in cards.specials(self["colours"]) if each.role == role)
        return [name for name in names if name in self.specials and self.uses_specials]
