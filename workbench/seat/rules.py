"""The rules that a seat is shown beside a refused move or the end of the game."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from workbench.engine.model.book import MARK, Passage
from workbench.engine.model.setup import Setup
from workbench.markup import Content, h
from workbench.ui.controls import hint
from workbench.ui.phrases import book_passages

_SEE_THE_BOOK = "This rule is changed in this game. See the rule book."


class SeatRules:
    """A rule's own text describes the default switches, so a player is shown the book's words."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup

    def draw(self, rules: Sequence[str]) -> Content:
        passages = dict.fromkeys(passage for rule in rules for passage in self._stating(rule))
        lines = [hint(h("b", each.lead), " ", each.text.replace(MARK, "")) for each in passages]
        return h("details", h("summary", "The rules"), lines) if lines else None

    def without_ids(self, text: str) -> str:
        """The designer's "(H8, H9)" means nothing to a player, whose book has no ids."""
        rule = "|".join(re.escape(each.id) for each in self._setup.game.rules)
        return re.sub(rf" \((?:{rule})(?:, (?:{rule}))*\)(?=\.)", "", text)

    @cached_property
    def _book(self) -> list[Passage]:
        return book_passages(self._setup)

    def _stating(self, rule: str) -> Iterator[Passage]:
        """A game's own book need not give the ids of its rules."""
        setup = self._setup
        if found := [passage for passage in self._book if rule in passage.rules]:
            yield from found
        elif any(each.rule == rule and each.name in setup.chosen for each in setup.game.switches):
            yield Passage(_SEE_THE_BOOK, rules=rule)
        elif rule in setup.rule_of:
            yield Passage(setup.rule_of[rule].text, rules=rule)
