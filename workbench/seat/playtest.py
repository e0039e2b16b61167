"""A game in which people have some seats and bots the others."""

import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, Self

from workbench.bots import Bots, Lineup
from workbench.engine.model.move_text import LegalMove
from workbench.engine.model.setup import Setup
from workbench.engine.ops.sealing import has_sealed
from workbench.engine.ops.turns import is_eliminated
from workbench.engine.play.position import Position, Transition
from workbench.errors import InvalidInput, WorkbenchError
from workbench.formats.files import yaml_writer
from workbench.formats.playtest import PLAYED_LINE, RATINGS, Participant, PlaytestRecord
from workbench.formats.stamp import version_stamp
from workbench.history import saving
from workbench.history.cursor import Cursor, locked
from workbench.history.loading import Scenario
from workbench.history.tree import Change, Node
from workbench.names import number_between
from workbench.seat.manual_cards import ManualPlay, waiting_play
from workbench.seat.private_decisions import PrivateDecision, private_decision

LONGEST_REMARKS = 4_000  # characters
_LONGEST_THOUGHT = 5  # minutes; a longer wait for a move was a break, and counts as this much
_MOST_AT_ONCE = 100  # private decisions of bots; the rules may never stop asking


class Playtest:
    """The game that all of its `Device`s share. It holds every secret.

    `changes` counts what has happened, so that its owner knows when to save and to send updates.
    `fault` is the last error that a rule or a bot raised. With `hurries_bots`, their private
    decisions are made with the move before, so that no pause gives them away.
    """

    def __init__(
        self,
        cursor: Cursor,
        record: PlaytestRecord,
        bots: Bots,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.cursor, self.lock, self.record = cursor, cursor.lock, record
        self.humans = tuple(seat for seat, player in enumerate(record.players) if not player.bot)
        self.title = self.notes = ""
        self.changes = 0
        self.fault: Exception | None = None
        self.hurries_bots = True
        self._private: dict[Node, PrivateDecision | None] = {}
        self._sealed_early: dict[int, LegalMove] = {}
        self._lineup = Lineup(cursor.position.setup, bots)
        self._stuck_at: Node | None = None
        self._counted: tuple[Node | None, int] = (None, 0)
        self._clock, self._last_move = clock, clock()
        self._minutes = record.minutes or 0.0

    @classmethod
    def start(
        cls,
        scenario: Scenario,
        humans: Iterable[str | int],
        bots: Bots = "greedy",
        where: str = "page",
        stamp: str | None = None,
    ) -> Self:
        """People take over the seats in `humans`, after the scenario's last move."""
        record = new_record(scenario.tip, humans, bots, where, stamp)
        return cls.resume(replace(scenario, tip=scenario.tip.copy_line(), playtest=record), bots)

    @classmethod
    def resume(cls, scenario: Scenario, bots: Bots | None = None) -> Self:
        """Go on with what `document` gave. By default the bots are those that it names."""
        record, names = scenario.playtest, scenario.tip.position.setup.names
        if scenario.illegal:
            raise InvalidInput(scenario.illegal, str(scenario.path or ""))
        if record is None or tuple(player.name for player in record.players) != names:
            raise WorkbenchError("This scenario does not say which of its players are people.")
        named = {player.name: player.bot for player in record.players if player.bot}
        cursor = Cursor(scenario.root)
        cursor.arrive(scenario.tip)
        game = cls(cursor, record, named if bots is None else bots)
        game.title, game.notes = scenario.title, scenario.notes
        return game

    # How the game stands

    @property
    def node(self) -> Node:
        return self.cursor.node

    @property
    def position(self) -> Position:
        return self.cursor.position

    @property
    def names(self) -> tuple[str, ...]:
        return self.position.setup.names

    @property
    def is_over(self) -> bool:
        return self.record.stopped or self.position.ending is not None

    @property
    def is_stuck(self) -> bool:
        """Whether the rules offer no move in a game that goes on, or a bot could not choose."""
        return self.node is self._stuck_at or not (self.position.ending or self._move_count())

    def _move_count(self) -> int:
        """It is kept, because a designer's rules list their moves anew each time."""
        if self._counted[0] is not (node := self.node):
            try:
                self._counted = node, len(node.position.codes())
            except Exception as error:  # from a designer's rule
                self.fault, self._counted = error, (node, 0)
        return self._counted[1]

    def private_decision(self, node: Node) -> PrivateDecision | None:
        """The decision at `node`, if other seats must not learn that it came up."""
        if node not in self._private:
            is_in_playtest = node.step > self.record.first_step
            self._private[node] = private_decision(node) if is_in_playtest else None
        return self._private[node]

    @property
    def manual_play(self) -> ManualPlay | None:
        """The manual card whose effect a person is to carry out before play goes on."""
        play = waiting_play(self.node, self.record.first_step)
        return play if play and play.seat in self.humans and not self.is_over else None

    @property
    @locked
    def waiting_for(self) -> int | None:
        """The seat of the person who is to act, if it is a person."""
        if self.is_over or self.is_stuck:
            return None
        if play := self.manual_play:
            return play.seat
        seat = self.position.to_move
        return seat if seat in self.humans and not self._has_no_choice() else None

    def _has_no_choice(self) -> bool:
        """An only move out of turn is made for a person, unless another person would notice it."""
        position = self.position
        interrupts = position.phase.in_chain or position.to_move != position.state.turn
        return len(self.humans) == 1 and interrupts and self._move_count() == 1

    @property
    @locked
    def can_advance(self) -> bool:
        """Whether the next move is made without a person."""
        return not (self.is_over or self.is_stuck) and self.waiting_for is None

    def may_seal_early(self, seat: int) -> bool:
        """Whether `seat` need not wait, as one of several people who choose at the same time."""
        state = self.position.state
        if not self.position.phase.sealed or len(self.humans) == 1 or self.is_over:
            return False
        is_done = has_sealed(state, seat) or self.has_sealed_early(seat)
        return not (seat == state.to_move or is_done or is_eliminated(state, seat))

    def has_sealed_early(self, seat: int) -> bool:
        return seat in self._sealed_early

    # Changing it

    def bot_move(self, position: Position) -> LegalMove:
        """What the bot would play. It changes nothing, so it may think on another thread."""
        return self._lineup.move(position)

    @locked
    def advance(self, move: LegalMove | None = None, node: Node | None = None) -> None:
        """Make one bot's move, if that is next. A `move` is one that was chosen at `node`."""
        if self.can_advance and node in (None, self.node):
            with self.cursor.as_one_change():
                self._move_bot(move)
                self._hurry_bots()

    @locked
    def play(self, move: LegalMove) -> None:
        """Make one of the position's legal moves."""
        with self.cursor.as_one_change():
            self._make(move)
            self._hurry_bots()

    @locked
    def seal_early(self, seat: int, move: LegalMove) -> None:
        """Keep the move until the rules ask for it, so that the file has the usual order."""
        self._sealed_early[seat] = move

    def _make(self, move: LegalMove) -> None:
        self.cursor.make(move)
        self._count_time()
        if not self.position.state.sealed_seats:  # the rules may have revealed without them
            self._sealed_early.clear()
        early = self._sealed_early.pop(self.position.state.to_move, None)
        if early and early.code in self.position.codes():
            self._make(early)

    def _move_bot(self, move: LegalMove | None = None) -> None:
        try:
            self._make(move or self.bot_move(self.position))
        except Exception as error:  # from a designer's rule or bot
            self.fault, self._stuck_at = error, self.node
            self._changed()

    def _hurry_bots(self) -> None:
        for _ in range(_MOST_AT_ONCE if self.hurries_bots else 0):
            is_bots = self.position.to_move not in self.humans
            if not (is_bots and self.private_decision(self.node) and self.can_advance):
                return
            self._move_bot()

    @locked
    def edit(self, change: Change, outcome: Transition) -> None:
        """Add a step that a person made by hand."""
        with self.cursor.as_one_change():
            self.cursor.commit(change, outcome)
            self._count_time()

    @locked
    def stop(self) -> None:
        """Give the game up before its end."""
        if not self.is_over:
            self._changed(stopped=True)

    @locked
    def rate(self, seat: int, rating: int) -> None:
        self._update(seat, rating=number_between("A rating", rating, RATINGS[0], RATINGS[-1]))

    @locked
    def remark(self, seat: int, remarks: str) -> None:
        if len(remarks) > LONGEST_REMARKS:
            raise WorkbenchError(f"Remarks have at most {LONGEST_REMARKS:,} characters.")
        # A browser can send half of a character, which no file can hold.
        self._update(seat, remarks=remarks.encode(errors="replace").decode())

    def _update(self, seat: int, **values: Any) -> None:
        players = list(self.record.players)
        players[seat] = replace(players[seat], **values)
        self._changed(players=tuple(players))

    def _count_time(self) -> None:
        before, self._last_move = self._last_move, self._clock()
        self._minutes += min(max(self._last_move - before, 0) / 60, _LONGEST_THOUGHT)
        self._changed(minutes=round(self._minutes, 2))

    def _changed(self, **values: Any) -> None:
        self.record = replace(self.record, **values)
        self.changes += 1
        if self.is_over:
            self.node.name = PLAYED_LINE
        self.cursor.changed()

    # The playtest file

    @locked
    def document(self) -> dict[str, Any]:
        """The scenario, with the record of who played it."""
        return saving.document(Scenario(self.node, self.title, self.notes, playtest=self.record))

    def as_yaml(self) -> str:
        return yaml_writer.dump(self.document())

    @property
    def file_name(self) -> str:
        """A name that no other game's file has."""
        return f"{self.position.setup.game.name}-{self.record.date}-{self.record.id[:6]}.yaml"


def new_record(
    node: Node, humans: Iterable[str | int], bots: Bots, where: str, stamp: str | None = None
) -> PlaytestRecord:
    """The record of a game in which people take over the seats in `humans` at `node`."""
    setup = node.position.setup
    node.position.require_known("A game against bots")
    if problems := node.position.problems():
        raise InvalidInput(problems)
    if node.position.ending:
        raise WorkbenchError("This game is over, so there is nothing left to play.")
    if not (seats := {_seat(setup, player) for player in humans}):
        raise WorkbenchError("At least one player must be a person.")
    players = tuple(
        Participant(name, "" if seat in seats else bot)
        for seat, (name, bot) in enumerate(zip(setup.names, Lineup(setup, bots).names, strict=True))
    )
    stamp = version_stamp(setup) if stamp is None else stamp
    return PlaytestRecord.new(where, players, stamp=stamp, minutes=0.0, first_step=node.step)


def _seat(setup: Setup, player: str | int) -> int:
    if isinstance(player, str):
        return setup.seat_of[player]
    return number_between("A seat", player, 0, len(setup.names) - 1)
