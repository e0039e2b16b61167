"""Running code as notebook cells do, and playing games on a table to hold the lab to."""

import itertools
import linecache
from pathlib import Path

import workbench as wb

EIGHTS = (Path(__file__).parents[1] / "samples/programs/crazy_eights.py").read_text("utf-8")
IMPORTS = "import enum, numpy as np\nfrom workbench.games.pairs import award_rule"
AWARD = "@award_rule\ndef mine(player):\n    return sum({} for c in player.table)"
MINE = {"award": "mine"}

_numbers = itertools.count()


class Cells(dict):
    """The globals of a notebook."""

    def __init__(self, *sources):
        super().__init__(__name__="__main__")
        for source in sources:
            self.run(source)

    def run(self, source):
        file = f"<ipython-input-{next(_numbers)}>"
        linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
        exec(compile(source, file, "exec"), self)


def edited(source, *replacements):
    for old, new in replacements:
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    return source


def outcomes(rows):
    winners = rows.winner.fillna(-1)
    return list(zip(winners, rows.decisions, rows.rounds, strict=True))


def on_a_table(game, seeds, players=4, bots="greedy", **options):
    """What `outcomes` must give for the games of these seeds."""
    found = []
    for seed in seeds:
        table = wb.deal(game, players, seed=seed, **options)
        table.run(bots=bots)
        state = table.position.state
        found.append((state.winner, state.decisions, state.round))
    return found


def agreed_games(game, games=6, **options):
    """The lab's games, which are checked to be the table's."""
    rows = wb.simulate(game, games=games, **options)
    assert outcomes(rows) == on_a_table(game, rows.seed, **options)
    return outcomes(rows)
