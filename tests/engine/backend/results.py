"""A little of everything that kernels work out, as text. Run as a module, it prints that."""

import json
import runpy
import warnings
from pathlib import Path

import workbench as wb
from workbench.bots import Lineup
from workbench.kit import SlowRuleWarning

EXAMPLES = Path(__file__).parents[3] / "examples"
GAMES = {  # the players and switches of each
    "pairs": (2, {"round_limit": 3}),
    "hoarders": (2, {"round_limit": 2}),
    "partner_hearts": (4, {}),
    "auction": (3, {}),
}
LARGE_SEED = 2**63 - 1


def whimsical(view, moves):
    return view.rng.choice(moves)


def results_of(game):
    players, rules = GAMES[game]
    table = wb.deal(game, players, seed=3, rules=rules)
    table.step()
    while len(table.moves()) < 3:
        table.step()
    knowing, options = table.facts["to_move"], {"players": players, "rules": rules}
    frames = [
        table.odds(playouts=6, knowing=knowing, exact=False, seed=LARGE_SEED, threads=2),
        table.move_odds(playouts=2, bots="random", knowing=knowing),
        wb.simulate(game, games=4, seed=LARGE_SEED, threads=2, **options),
        wb.simulate(game, games=1, bots={"Ann": whimsical}, **options),
        wb.report(game, games=3, **options),
    ]
    found = wb.find(game, "round == 2", count=1, **options)
    moves = [Lineup(table.position.setup, f"search:{n}").move(table.position) for n in (8, 12)]
    return [*map(repr, frames), found[0].node.step, *moves]


def searched_endgame():
    """Few moves are left, so a budget that grows the tree takes little time."""
    table, moves = wb.deal("partner_hearts", seed=5), []
    table.run(until="round == 11")
    while not table.position.ending:
        table.step(bots="search:160")
        moves.append(table.node.change.text)
    return moves


if __name__ == "__main__":
    for name in ("partner_hearts", "auction"):
        runpy.run_path(str(EXAMPLES / name / f"{name}.py"))
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        results = {game: results_of(game) for game in GAMES} | {"endgame": searched_endgame()}
    told = [str(each.message) for each in caught if each.category is SlowRuleWarning]
    print(json.dumps({**results, "warnings": told}))
