"""Every kind of result can be written to a file and read back."""

import pickle
from fractions import Fraction

import pandas as pd
import pytest

import workbench as wb
from tests.odds.positions import endgame


def played():
    table = wb.deal("pairs", 2, seed=1)
    table.run()
    return table


RESULTS = {
    "exact odds": lambda: endgame().odds(exact=True),
    "exact moves": lambda: endgame().move_odds(exact=True),
    "exact chance": lambda: endgame().chance("matched", exact=True),
    "exact distribution": lambda: endgame().distribution("winner", exact=True),
    "odds": lambda: endgame().odds(playouts=20),
    "moves": lambda: endgame().move_odds(playouts=20),
    "timeline": lambda: played().timeline(["*.pairs", "winner", "Ann.age"], playouts=200),
    "tournament": lambda: wb.tournament("pairs", games=20),
    "games": lambda: wb.simulate("pairs", games=20, facts=["*.pairs", "turn", "ever Crone"]),
    "report": lambda: wb.report("pairs", games=20),
    "comparison": lambda: wb.compare("pairs", "award", games=20),
    "sweep": lambda: wb.sweep("pairs", ["players", "reshuffle"], games=20),
    "rulings": lambda: wb.rulings("pairs", games=20, measures="rounds"),
    "worth": lambda: wb.card_worth("pairs", cards="Crone", games=20),
    "checked report": lambda: wb.report("pairs", games=20, second_bot="random"),
    "strong play": lambda: wb.strong_play("pairs", games=20, bots="random"),
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", RESULTS)
def test_a_result_survives_parquet_csv_and_pickle(kind, tmp_path):
    result = RESULTS[kind]()
    result.to_parquet(tmp_path / "result.parquet")
    back = pd.read_parquet(tmp_path / "result.parquet")
    assert back.attrs["caption"] == result.caption
    assert back.to_csv() == result.to_csv()
    copy = pickle.loads(pickle.dumps(result))
    assert (copy.to_csv(), repr(copy)) == (result.to_csv(), repr(result))


def test_fractions_are_written_exactly_and_stay_fractions(tmp_path):
    odds = endgame().odds(exact=True)
    odds.to_parquet(tmp_path / "odds.parquet")
    assert list(pd.read_parquet(tmp_path / "odds.parquet")["fraction"]) == ["1/3", "1/2"]
    assert list(odds["fraction"]) == [Fraction(1, 3), Fraction(1, 2)]
