"""Teams, scores, bids, secret counters and triggers on the bench."""

import pytest

import workbench as wb
from tests.kit.games import run_duel, run_example
from tests.no_threads import forbid_threads


def test_a_bid_is_one_click_on_a_row_of_numbers(bench, auction):
    user = bench(wb.deal("auction", 3, rules={"coins": 30}))
    row = user.page("choices").find(".//div[@class='wb-amounts']")
    assert list(row.itertext()) == ["bid", *map(str, range(31))]
    assert "aria-keyshortcuts" not in user.html("choices")
    user.press("bid 17")
    assert user.table.position.sealed() == {0: "bid 17"}
    user.press("Play", text=" 0 ")
    assert user.table.position.sealed() == {0: "bid 17", 1: "bid 0"}


def test_a_long_range_of_amounts_is_typed(bench):
    run_example("auction", ("= 5, 30, 100", "= 5, 500, 100"))
    user = bench(wb.deal("auction", 2, rules={"coins": 400}))
    assert "0 to 400" in user.text("choices")
    user.press("Choose", amount="401")
    assert "cannot be 401" in user.text("message")
    user.press("Choose", amount="250")
    assert user.table.position.sealed() == {0: "bid 250"}


def test_a_card_with_a_number_in_its_name_is_no_amount(bench, partner_hearts):
    user = bench(wb.deal("partner_hearts", seed=1))
    assert user.choices() == user.table.moves()


def test_the_edit_tab_sets_scores_secret_counters_and_sealed_bids(bench, auction):
    user = bench(wb.deal("auction", 3))
    user.press("bid 4")
    user.press("Edit")
    for taste in ("portrait", "still life"):
        user.set("Bo.taste", taste)
        assert user.table.facts["Bo.taste"] == taste
    user.set("Cy.score", "-7")
    assert user.table.facts["Cy.score"] == -7
    assert user.table.position.sealed() == {0: "bid 4"}
    user.set("Bo.sealed", "bid 6")
    user.set("Ann.sealed", "")
    assert user.table.position.sealed() == {1: "bid 6"}


def test_a_kit_games_trigger_is_aimed_previewed_and_fired(bench):
    run_duel()
    user = bench(wb.deal("duel", 4))
    user.press("Trigger")
    user.press(next(text for text in user.buttons("side") if "Sword" in text))
    user.press(next(text for text in user.choices() if "Cy" in text))
    assert "Ann strikes Cy." in user.text("side")
    assert user.table.facts["Cy.eliminated"] == "no"
    user.press("Fire")
    assert user.table.facts["Cy.eliminated"] == "yes"


@pytest.mark.slow
def test_the_odds_have_a_row_for_each_team_with_its_expected_score(bench, partner_hearts):
    user = bench(wb.deal("partner_hearts", seed=1))
    user.look()
    cells = list(user.odds().find(".//div[@class='wb-chances wb-scored']"))
    assert [cell.text for cell in cells[::5]] == ["Ann and Cy", "Bo and Di"]
    assert sum(float(cell.text) for cell in cells[4::5]) == pytest.approx(-26, abs=0.11)
    assert all("±" in "".join(cell.itertext()) for cell in cells[4::5])


@pytest.mark.slow
def test_a_shared_win_counts_for_each_winner_and_is_said(bench, auction):
    user = bench(wb.deal("auction", 2))
    while not user.table.position.ending:
        user.table.play("bid 0")  # every lot is tied, so nobody scores
    user.look()
    assert "Ann100.0%0.0Bo100.0%0.0" in "".join(user.odds().itertext())
    assert "Ann and Bo" in user.text("choices")
    user.press("Start")
    assert "% shared wins" in "".join(user.odds().itertext())


@pytest.mark.slow
def test_without_threads_the_bench_gives_the_same_odds_and_keeps_a_draft(
    bench, auction, monkeypatch
):
    def odds_after_a_bid():
        user = bench(wb.deal("auction", 3, seed=5))
        user.look()
        user.press("bid 2")
        return user, "".join(user.odds().itertext())

    _, threaded = odds_after_a_bid()
    forbid_threads(monkeypatch)
    user, inline = odds_after_a_bid()
    assert "20,000 playouts" in inline
    assert inline == threaded
    assert user.view.sections["offer"].autosave.own.work.size == 1
