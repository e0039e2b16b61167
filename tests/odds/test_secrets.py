"""Secret counters and sealed moves are drawn anew for whoever has not seen them."""

from fractions import Fraction

import pytest
from pandas.testing import assert_frame_equal

import workbench as wb
from tests.kit.games import run_duel, run_example
from tests.odds.positions import assert_covers, fraction, last_lot

pytestmark = pytest.mark.slow


def fractions(result, key="value"):
    return dict(zip(result[key], result["fraction"], strict=True))


def test_a_seat_lets_bots_choose_the_other_sealed_moves_again(auction):
    odds = last_lot().odds(knowing="Ann")
    assert list(odds["fraction"]) == [Fraction(13, 27), Fraction(21, 27)]
    assert list(odds["score"]) == pytest.approx([36 / 27, 100 / 27])
    assert odds.attrs["shared"] == pytest.approx(7 / 27)
    assert "taste is picked at random from landscape, portrait and still life" in odds.caption
    assert "sealed moves are chosen again by their bots" in odds.caption
    sampled = last_lot().odds(knowing="Ann", playouts=20_000)
    assert_covers(sampled, "win", [13 / 27, 21 / 27])
    assert_covers(sampled, "score", [36 / 27, 100 / 27])


@pytest.mark.parametrize("knowing", ["designer", "Bo"])
def test_a_sealed_move_stands_for_whoever_knows_it(auction, knowing):
    """Bo has bid 7. To him, Ann's bid is 7 one time in three, and higher two times in nine."""
    odds = last_lot(bid=7).odds(knowing=knowing)
    truth = [Fraction(1, 3), 1] if knowing == "designer" else [Fraction(5, 9), Fraction(7, 9)]
    assert list(odds["fraction"]) == truth
    assert "chosen again" not in odds.caption
    assert ("taste" in odds.caption) == (knowing == "Bo")


def test_each_bid_is_weighed_against_all_that_the_other_may_have_sealed(auction):
    counted = last_lot().move_odds(knowing="Ann", exact=True)
    # Below Bo's lowest bid she loses, and from his highest she at least shares the win.
    ninths = [0] * 5 + [2, 4, 7, 8] + [9] * 4
    assert fractions(counted, "move") == {f"bid {n}": Fraction(w, 9) for n, w in enumerate(ninths)}
    sampled = last_lot().move_odds(knowing="Ann", playouts=4000)
    assert_covers(sampled, "win", [ninths[int(move[4:])] / 9 for move in sampled["move"]])


def test_a_secret_counter_has_an_even_distribution_for_others(auction):
    table = last_lot("still life")
    assert list(table.distribution("Bo.taste", knowing="Ann")["fraction"]) == [Fraction(1, 3)] * 3
    assert fractions(table.distribution("Bo.taste", knowing="Bo")) == {"still life": 1}
    assert fraction(table.chance("Bo.taste == landscape", knowing="Ann")) == Fraction(1, 3)


@pytest.mark.parametrize("exact", [None, False])
def test_a_seats_answers_do_not_depend_on_what_is_hidden_from_it(auction, exact):
    tables = last_lot("portrait", 2, seed=1), last_lot("landscape", 12, seed=2)
    questions = [
        ("odds",),
        ("move_odds",),
        ("chance", "Bo.coins < 6"),
        ("distribution", "Bo.score"),
    ]
    for name, *arguments in questions:
        one, other = (getattr(t, name)(*arguments, knowing="Ann", exact=exact) for t in tables)
        assert_frame_equal(one, other)
        assert one.attrs == other.attrs
    assert not tables[0].odds(exact=exact).equals(tables[1].odds(exact=exact))


def test_a_seats_timeline_holds_no_secret(auction):
    def played(taste, bid):
        table = wb.deal("auction", 3, seed=1)
        table.edit.set({"Ann.taste": taste, "Bo.taste": taste})
        for amount in (1, 2, 3, bid, bid):
            table.play(f"bid {amount}")
        return table

    tables, facts = (played("portrait", 0), played("landscape", 9)), ["*.taste", "*.coins", "moves"]
    one, other = (table.timeline(facts, knowing="Cy", playouts=100) for table in tables)
    assert_frame_equal(one, other)
    assert one.attrs == other.attrs
    assert one.chart() == other.chart()
    assert set(one["Bo.taste"]) == {"?"}
    assert list(tables[1].timeline(facts, playouts=0)["move"][-2:]) == ["bid 9"] * 2


def test_shuffled_and_evenly_drawn_counters_are_counted_together():
    """Ann alone has role 1. Bo knows that he does not, and that a note is from 0 to 3."""
    run_duel()
    table = wb.deal("duel", 4)

    def believed(sum_):
        return fractions(table.distribution(sum_, "1 card", knowing="Bo", exact=True))

    assert believed("Ann.role + Cy.role") == {0: Fraction(1, 3), 1: Fraction(2, 3)}
    assert believed("Ann.role + Cy.role + Di.role") == {1: 1}
    twelfths = {0: 2, 1: 3, 2: 3, 3: 3, 4: 1}
    assert believed("Di.role + Di.note") == {n: Fraction(w, 12) for n, w in twelfths.items()}
    assert "role is dealt at random" in table.chance("Ann.role", "1 card", knowing="Bo").caption


def test_a_shared_secret_in_a_list_is_decided_when_a_rule_reads_it():
    pot = 'kit.Counter("pot", "pots", index=1, role="detail", seen_by="nobody", low=-1, high=2),'
    run_duel(
        ("    draw: kit.Pile", "    pots: Annotated[list[int], 2]\n    draw: kit.Pile"),
        ("counters = (", f"counters = ({pot}"),
        ("    player = state.players[state.to_move]", "    player = state.players[state.to_move]\n"
         "    state.players[1].note = state.pots[1] + 1"),
    )  # fmt: skip
    table = wb.deal("duel", 4)
    assert fraction(table.chance("Bo.note == 3 and pot == 2", "1 move")) == Fraction(1, 4)
    assert fraction(table.chance("Bo.note == 3 and pot != 2", "1 move")) == 0


def test_a_game_with_its_own_resample_is_never_counted():
    resample = (
        "@rule\ndef resample(state, seat):\n    state.players[1].taste = 0\n\n\nclass Auction"
    )
    run_example(
        "auction",
        ("class Auction", resample),
        ("score_move)\n", "score_move, resample=resample)\n"),
    )
    table = last_lot()
    with pytest.raises(wb.WorkbenchError, match="its own resample"):
        table.odds(knowing="Ann", exact=True)
    result = table.distribution("Bo.taste", knowing="Ann")
    assert (list(result["value"]), result.attrs["exact"]) == (["landscape"], False)
    assert "resample" in result.caption
    table.run()
    assert table.odds().caption.startswith("The game is over.")
