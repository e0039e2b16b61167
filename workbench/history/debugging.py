"""Triggers, breakpoints, watched facts and explanations."""

from collections.abc import Callable, Iterator
from typing import Any

from workbench.engine.model.move_text import LegalMove
from workbench.engine.model.setup import Setup
from workbench.engine.ops.events import Event
from workbench.engine.play.position import Transition
from workbench.engine.play.recorder import MoveRecorder
from workbench.engine.query.conditions import Condition
from workbench.engine.query.facts import Facts, select
from workbench.errors import WorkbenchError
from workbench.history import explaining, triggers
from workbench.history.core import Playing
from workbench.history.editing import Editor
from workbench.history.explaining import Explanation, RuleSource
from workbench.history.locking import locked
from workbench.history.renaming import Phrased, fits, rename_players
from workbench.history.tree import Change, Events, Node


class CheckedList:
    """Texts that are checked as they are added, and that follow their players through renames."""

    def __init__(self, table: Playing, check: Callable[[Setup, str], object]) -> None:
        self._table, self._check, self.lock = table, check, table.lock
        self.entries: tuple[Phrased, ...] = ()

    @property
    def texts(self) -> list[str]:
        return list(dict.fromkeys(map(self._present_text, self.entries)))

    def _present_text(self, entry: Phrased) -> str:
        """One that fits no longer, because a seat has gone, stays as it was written."""
        setup = self._table.position.setup
        text = rename_players(entry.text, entry.names, setup.names)
        return text if text == entry.text or fits(self._check, setup, text) else entry.text

    @locked
    def add(self, *texts: str) -> None:
        setup, present = self._table.position.setup, self.texts
        for text in texts:
            self._check(setup, text)
        self.entries += tuple(Phrased(text, setup.names) for text in texts if text not in present)
        self._table.changed()

    @locked
    def remove(self, text: str) -> None:
        if text not in self.texts:
            raise WorkbenchError(f'"{text}" is not in the list {self.texts}.')
        self.entries = tuple(each for each in self.entries if self._present_text(each) != text)
        self._table.changed()

    @locked
    def clear(self) -> None:
        self.entries = ()
        self._table.changed()

    def __iter__(self) -> Iterator[str]:
        return iter(self.texts)

    def __len__(self) -> int:
        return len(self.texts)

    def __repr__(self) -> str:
        return repr(self.texts)


class Debugging(Playing):
    """`breakpoints` holds conditions that stop `run`, and `watch` the facts for `watched`."""

    def __init__(self, root: Node) -> None:
        super().__init__(root)
        self.edit = Editor(self)
        self.breakpoints = CheckedList(self, Condition.parse)
        self.watch = CheckedList(self, select)

    @locked
    def watched(self, knowing: str | int | None = None) -> dict[str, Any]:
        """The watched facts. One that an edit has taken away is left out."""
        facts, values = Facts(self.shown, self.seat(knowing), self.mid_move), dict[str, Any]()
        for name in self.watch:
            if name in facts or name.startswith("*."):
                values |= {fact.name: facts[fact.name] for fact in select(self.shown.setup, name)}
        return values

    def triggers(self) -> list[str]:
        """The names of everything that `trigger` can fire."""
        setup = self.position.setup
        return [t.name for t in setup.game.triggers(setup) if setup.cards[t.face].count]

    @locked
    def trigger_options(
        self, what: str, player: str | int | None = None, *, pay: bool = True
    ) -> list[LegalMove]:
        """Each way to fire `what`, as text that `trigger` takes. If none, the error says why."""
        self.need_whole_move()
        return [move for _, move in triggers.choices(self.position, what, self._actor(player), pay)]

    @locked
    def preview(
        self, what: str, player: str | int | None = None, *, pay: bool = True
    ) -> Transition:
        """What `trigger` would lead to. Nothing changes."""
        return self._fire(what, player, pay)[1]

    @locked
    def trigger(self, what: str, player: str | int | None = None, *, pay: bool = True) -> Events:
        """Fire a card or ability now, for `player` (by default whoever is to move).

        `what` is its name, followed by targets as in move text where there is a choice. The player
        need not hold it. With `pay=False` its costs are waived.
        """
        return self.commit(*self._fire(what, player, pay))

    def _fire(self, what: str, player: str | int | None, pay: bool) -> tuple[Change, Transition]:
        self.need_whole_move()
        position = self.position
        return triggers.fire(
            position, str(what), self._actor(player), pay, MoveRecorder(position.setup)
        )

    def _actor(self, player: str | int | None) -> int:
        seat = self.seat(player)
        return (self.position.to_move or 0) if seat is None else seat

    @locked
    def why_not(self, move_or_card: str) -> Explanation:
        """The rules that stand in the way of a move, or of any use of a card."""
        self.need_whole_move()
        return explaining.why_not(self.position, str(move_or_card))

    def source(self, event: Event | None = None) -> RuleSource:
        """The rule function that made `event`, by default the one that has just happened."""
        return explaining.rule_source(event or self.event)

    def debug(self, move: str, *, rule: str | None = None) -> None:
        """Try `move` under pdb, stopping in the function that applies `rule`. Nothing changes."""
        self.need_whole_move()
        explaining.debug(self.position, str(move), rule)
