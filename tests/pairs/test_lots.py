"""P4: no seat knows the drawn order of ages."""

from fractions import Fraction

import pytest

from tests.pairs.tables import acting


def tie_with(lots):
    """Ann must go out, level with Bo and Cy."""
    players = [
        {"table": ["9C"], "hand": ["9H"]},
        {"table": ["3H"], "hand": [], "pairs": [["5H", "5K"]]},
        {"table": ["4H"], "hand": [], "pairs": [["6H", "6K"]]},
    ]
    return acting(*({**p, "lot": lot} for p, lot in zip(players, lots, strict=True)), rest="out")


@pytest.mark.parametrize(("lots", "wins"), [((0, 1, 2), [1, 0, 0]), ((2, 0, 1), [0, 1, 0])])
def test_the_designer_knows_the_order_and_a_seat_does_not(lots, wins):
    table = tie_with(lots)
    assert list(table.odds().win) == wins
    assert list(table.odds(knowing="Ann", exact=True).fraction) == [Fraction(1, 3)] * 3


def test_a_seats_sampled_odds_do_not_depend_on_the_order():
    one, other = (
        tie_with(lots).odds(knowing="Ann", playouts=3000) for lots in ((0, 1, 2), (2, 0, 1))
    )
    assert list(one.win) == list(other.win) == pytest.approx([1 / 3] * 3, abs=0.04)
