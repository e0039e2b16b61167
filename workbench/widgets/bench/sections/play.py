"""Playing as one player against bots. A seat's own table then takes the place of the bench."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from workbench.bots import Bots, Lineup
from workbench.history.tree import Node
from workbench.markup import Content, h
from workbench.render.front_end import is_served
from workbench.text import listing
from workbench.ui.controls import button, call, select
from workbench.widgets.bench.autosave import TableAutosave
from workbench.widgets.bench.playing import TableGame, unfinished_game
from workbench.widgets.bench.sections.base import Section, action, anytime
from workbench.widgets.bench.state import BenchState
from workbench.widgets.bench.tabs.review import ReviewTab
from workbench.widgets.core.session import refuse_if_served

FOLDER = Path("playtests")
_SEEDS = 2**31
_CANNOT_GO_ON = "The game cannot be played on from here, so this is the bench again."
_LEARNING = "The bot is learning the game, which takes about a minute. Then choose Play as again."


class PlayBar(Section):
    """The toolbar during a game, and the menu that starts one.

    Without `bots`, those of the Debug tab play. The `paused` sections are closed as a game begins.
    """

    name = "play"
    safe_for_seats = True

    def __init__(self, state: BenchState, bots: Bots | None, paused: Sequence[Section]) -> None:
        super().__init__(state)
        self.playing: TableGame | None = None
        self._given_bots, self._paused = bots, paused
        self._autosave = TableAutosave.of(self.table)
        self._root: Node | None = None

    def open(self, player: str | int | None) -> None:
        """Check what a cell asked for, and begin the game if it named a player.

        A bot that has to learn the game does so here, and not within a click.
        """
        seat = self.table.seat(player)
        if self._given_bots is not None or seat is not None:
            Lineup(self.table.position.setup, self._bots()).learn()
        if seat is not None:
            with self.state.lock:
                self.begin(seat)

    def _bots(self) -> Bots:
        unfinished = unfinished_game(self.table)
        return self._given_bots or (unfinished and unfinished[1]) or self.state.bots

    def begin(self, seat: int) -> None:
        """If the bots have yet to learn these rules, they do so in the background instead."""
        if not self.state.trainer.prepare(self.table.position.setup, bots := self._bots()):
            self._back_to_bench(seat, _LEARNING)
            return
        self.playing = TableGame(self.table, seat, bots)
        self.state.view_as(seat)
        for section in self._paused:
            section.close()

    def follow_table(self) -> None:
        """A game that is under way is taken up when it comes onto the table, as from a draft."""
        is_new, self._root = self.table.root is not self._root, self.table.root
        playing, unfinished = self.playing, unfinished_game(self.table) if is_new else None
        if playing and playing.is_outdated:
            seat = unfinished[0] if unfinished else playing.seat
        elif unfinished and not playing:
            seat = unfinished[0]
        else:
            return
        try:
            self.begin(seat)
        except Exception:  # its words may name any card
            self._back_to_bench(seat, _CANNOT_GO_ON)

    def _back_to_bench(self, seat: int, reason: str) -> None:
        self.playing = None
        self.state.view_as(min(seat, len(self.table.players) - 1))
        self.state.say(reason)

    def screen(self) -> dict[str, Any] | None:
        """A new game's bots wait while earlier work is on offer, which may be this very game."""
        if self.playing is None:
            return None
        waits = not self.playing.has_begun and self._autosave.offers
        return self.playing.device.update() | ({"pause": None} if waits else {})

    def menu(self) -> Content:
        """For the bench's own toolbar."""
        table, position = self.table, self.table.position
        is_stuck = bool(table.mid_move or position.ending or position.unknown or table.problems)
        seats = {"": "Play as…"} | {name: f"Play as {name}" for name in table.players}
        looks = {"disabled": is_stuck, "style": "max-width:90px"}
        return select("Play as", seats, "", data_do=call(self.start), **looks)

    def draw(self) -> Content:
        if self.playing is None:
            return None
        game = self.playing.game
        bots = listing(dict.fromkeys(each.bot for each in game.record.players if each.bot))
        afterwards = [
            button("Review my decisions", self.review, look="primary"),
            None if is_served() else button("Save the playtest", self.save),
            button("New game", self.deal_again),
        ]
        return h(
            "div.row",
            h("b.grow.clip", f"Playing as {game.names[self.playing.seat]} against {bots} bots"),
            afterwards if game.is_over else None,
            button("Back to the bench", self.leave),
            h("button", "Full screen", type="button", data_fullscreen=True),
            role="toolbar",
        )

    @action
    def start(self, player: str) -> None:
        self.state.need_possible_position()
        if player:
            self.begin(self.table.position.setup.seat_of[player])

    @anytime
    def leave(self) -> None:
        """The bench keeps the player's eyes. The playtest ends, since those can be changed."""
        if self.playing and self.playing.has_begun:
            self.playing.receive({"action": ["ending.stop"]})
        self.playing = None
        self.state.position_changed()

    @anytime
    def review(self) -> None:
        if playing := self.playing:
            self.leave()
            self.state.open_tab("review")
            (tab,) = (section for section in self._paused if isinstance(section, ReviewTab))
            tab.start(self.table.players[playing.seat])

    @anytime
    def deal_again(self) -> None:
        if self.playing and self.playing.game.is_over:
            self.table.edit.redeal(random.SystemRandom().randrange(_SEEDS))  # ignores random.seed

    @anytime
    def save(self) -> None:
        refuse_if_served()
        if self.playing:
            path = FOLDER / self.playing.game.file_name
            FOLDER.mkdir(exist_ok=True)
            self.table.save(path)
            self.state.say(f"Saved {path}.")
