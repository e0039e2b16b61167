"""P4: nobody sees the drawn order of ages."""

from fractions import Fraction

import pytest

from tests.games.pairs.tables import acting


def tie_with(lots):
    """Ann must go out, level with Bo and Cy."""
    players = [
        {"table": ["9C"], "hand": ["9H"]},
        {"table": ["3H"], "hand": [], "pairs": [["5H", "5K"]]},
        {"table": ["4H"], "hand": [], "pairs": [["6H", "6K"]]},
    ]
    return acting(*({**p, "lot": lot} for p, lot in zip(players, lots, strict=True)), rest="out")


@pytest.mark.parametrize(("lots", "winner"), [((0, 1, 2), "Ann"), ((2, 0, 1), "Bo")])
def test_the_order_settles_the_game_but_not_its_odds(lots, winner):
    table = tie_with(lots)
    for knowing in ("designer", "Ann"):
        assert list(table.odds(knowing=knowing, exact=True).fraction) == [Fraction(1, 3)] * 3
    table.run()
    assert table.facts["winner"] == winner
    assert list(table.odds().win) == [name == winner for name in table.players]


@pytest.mark.parametrize("knowing", ["designer", "Ann"])
def test_sampled_odds_do_not_depend_on_the_order(knowing):
    one, other = (
        tie_with(lots).odds(knowing=knowing, playouts=3000, exact=False)
        for lots in ((0, 1, 2), (2, 0, 1))
    )
    assert list(one.win) == list(other.win) == pytest.approx([1 / 3] * 3, abs=0.04)
