"""The questions that a table answers about its future and its past.

They share these arguments. `knowing` is "designer" or a player, whose unseen cards are then dealt
anew. `bots` play on. `playouts` is the size of the sample, or `precision` asks for as many as
bring each interval within that of its figure. `exact` is True to count every case, False to
sample, and None to count where that is quick and no `playouts` are named. No question changes the
table.
"""

from collections.abc import Iterable
from typing import Any

from workbench.bots import Bots, Lineup
from workbench.history import BaseTable
from workbench.names import whole_number
from workbench.odds import fact_odds, move_odds, timeline, win_odds
from workbench.odds.queries import OddsOptions, OddsQuery
from workbench.render.results import Result

MID_MOVE = "This was asked in the middle of a move, and is for the position after that move."


class Analysis(BaseTable):
    def odds(
        self,
        *,
        knowing: str | int = "designer",
        bots: Bots = "greedy",
        playouts: int | None = None,
        precision: float | None = None,
        exact: bool | None = None,
        seed: int = 0,
        threads: int | None = None,
    ) -> Result:
        """Each player's chance of winning, with a 95% interval, as `knowing` sees the table.

        It takes 10,000 playouts unless told otherwise; `precision=0.005` asks for ±0.5 points.
        A game that stalls is nobody's win, and their share is in `attrs["stalled"]`.
        """
        effort = {"playouts": playouts, "precision": precision, "exact": exact}
        asked = self._ask(knowing, bots, seed=seed, threads=threads, **effort)
        return self._placed(win_odds.win_odds(*asked))

    def move_odds(
        self,
        *,
        knowing: str | int = "designer",
        bots: Bots = "greedy",
        playouts: int | None = None,
        precision: float | None = None,
        exact: bool | None = None,
        seed: int = 0,
        threads: int | None = None,
    ) -> Result:
        """Every legal move with the mover's chance of winning after it, the best first.

        Each gets the same `playouts`, so `difference` from the best is paired, and `verdict` says
        which moves cannot be told from it.
        """
        effort = {"playouts": playouts, "precision": precision, "exact": exact}
        effort["usual"] = move_odds.USUAL_PLAYOUTS
        asked = self._ask(knowing, bots, seed=seed, threads=threads, **effort)
        return self._placed(move_odds.move_odds(*asked))

    def chance(
        self,
        condition: str,
        within: str | None = None,
        *,
        knowing: str | int = "designer",
        bots: Bots = "greedy",
        playouts: int | None = None,
        precision: float | None = None,
        exact: bool | None = None,
        seed: int = 0,
        threads: int | None = None,
    ) -> Result:
        """The chance that `condition` holds at some point `within`, by default, the whole game.

        `within` is a number of moves, turns or rounds, counting the one under way, or of cards
        drawn straight off the pile: `chance("Pardon", within="5 cards")`.
        """
        effort = {"playouts": playouts, "precision": precision, "exact": exact}
        asked = self._ask(knowing, bots, seed=seed, threads=threads, **effort)
        return self._placed(fact_odds.chance(*asked, condition, within))

    def distribution(
        self,
        fact: str,
        after: str | None = None,
        *,
        knowing: str | int = "designer",
        bots: Bots = "greedy",
        playouts: int | None = None,
        precision: float | None = None,
        exact: bool | None = None,
        seed: int = 0,
        threads: int | None = None,
    ) -> Result:
        """The chance of each value of a fact or a sum at the end, or `after` "2 rounds"."""
        effort = {"playouts": playouts, "precision": precision, "exact": exact}
        asked = self._ask(knowing, bots, seed=seed, threads=threads, **effort)
        return self._placed(fact_odds.distribution(*asked, fact, after))

    def timeline(
        self,
        facts: str | Iterable[str] | None = None,
        *,
        knowing: str | int = "designer",
        bots: Bots = "greedy",
        playouts: int | None = None,
        seed: int = 0,
        threads: int | None = None,
    ) -> Result:
        """One row for each step so far: `facts`, and each player's odds, luck and choice.

        `*.pairs` stands for that fact of each player. `playouts=0` leaves out the odds.
        """
        lineup, effort = Lineup(self.position.setup, bots), None
        if whole_number(playouts) != 0:
            usual = timeline.USUAL_PLAYOUTS
            effort = OddsOptions.checked(
                lineup, usual=usual, playouts=playouts, seed=seed, threads=threads
            )
        return timeline.timeline(self.node.line(), facts, self.seat(knowing), bots, effort)

    def _ask(self, knowing: str | int, bots: Bots, **effort: Any) -> tuple[OddsQuery, OddsOptions]:
        lineup = Lineup(self.position.setup, bots)
        return OddsQuery(self.position, self.seat(knowing), lineup), OddsOptions.checked(
            lineup, **effort
        )

    def _placed(self, result: Result) -> Result:
        """Say in the caption if the answer is for a later position than the one that is shown."""
        if self.mid_move:
            result.attrs["caption"] = f"{MID_MOVE}\n{result.caption}"
        return result
