"""Wasted cards, adaptive weighing, and cards that are acquired in play."""

import pandas as pd
import pytest
from scipy import stats

import workbench as wb
from tests.lab.orchard import COPIES, HAND, ORCHARD, ROUNDS
from workbench.lab.cards import weighing
from workbench.lab.cards.trials import turns_to_hand_over
from workbench.lab.origins import origin_of
from workbench.sim.collecting import RunOptions
from workbench.sim.simulation import Simulation
from workbench.tasks.cancelling import Cancelled

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def orchard():
    return wb.report(ORCHARD, games=8000)


def test_a_report_names_the_cards_that_are_not_played(orchard):
    verdicts = {"Seed": "never played", "Apple": "mostly wasted", "Stone": "no chance to play it"}
    assert orchard.cards["verdict"].to_dict() == verdicts | {"Pear": ""}
    said = " ".join(orchard.attrs["remarks"])
    assert all(words in said for words in ("play Seed,", "mostly waste Apple:", "to play Stone."))
    assert "under 1%" not in said


def test_the_wasted_share_follows_from_the_deal(orchard):
    """`greedy` plays an Apple only from a hand with too few Pears to fill the game."""
    deck = [COPIES["Pear"], COPIES["Apple"], COPIES["Seed"] + COPIES["Stone"]]
    chances = {
        (pears, apples): stats.multivariate_hypergeom.pmf([pears, apples, rest], deck, HAND)
        for pears in range(HAND + 1)
        for apples in range(1, HAND + 1)
        if (rest := HAND - pears - apples) >= 0
    }
    wasted = sum(chance for (pears, _), chance in chances.items() if pears >= ROUNDS)
    apple = orchard.cards.loc["Apple"]
    assert apple.low < wasted / sum(chances.values()) < apple.high < apple.low + 0.08


def test_a_wasted_card_opens_where_it_is_passed_up(orchard):
    table = orchard.cards.open("Seed")
    assert "play Seed" in table.moves()
    assert table.facts["round"] == ROUNDS


def test_a_few_games_are_not_taken_to_show_that_a_card_cannot_be_played():
    assert not wb.report(ORCHARD, games=2).cards["found"].any()


def test_a_game_in_which_nobody_plays_a_card_wastes_none(auction):
    assert wb.report(auction, games=10).cards is None


def test_adaptive_weighing_gives_an_open_card_the_games_of_settled_ones(monkeypatch):
    played, play = [], Simulation.play

    def counting(self, buffers, seeds):
        played.extend(seeds if self.intervention.zone else ())
        return play(self, buffers, seeds)

    monkeypatch.setattr(Simulation, "play", counting)
    cards = ["Crone", "Darkness", "Omnihedron", "Watcher"]
    found = wb.card_worth("pairs", cards=cards, games=1000, adaptive=True)
    assert 7000 <= len(played) <= 2 * len(cards) * 1000
    assert f"In all there were {len(played):,} games" in found.caption
    assert found.games["Crone"] < 1000 < found.games["Watcher"]
    assert found.open("Crone").node.change.text == "play Crone"
    # A row rests on the first deals of the even run, with a wider interval.
    deals = int(found.caption.split(" deals")[0].split()[-1].replace(",", ""))
    even = wb.card_worth("pairs", cards=cards, games=deals).loc[found.games.idxmax()]
    assert found.worth[even.name] == even.worth
    assert found.low[even.name] < even.low


def test_adaptive_weighing_does_not_depend_on_threads_or_on_a_folder(tmp_path):
    def weighed(**options):
        return wb.card_worth(ORCHARD, games=200, adaptive=True, **options)

    found = weighed(threads=1)
    assert all(found.equals(weighed(threads=2, parquet=tmp_path)) for _ in range(2))


def test_stopping_adaptive_weighing_keeps_what_is_done(monkeypatch):
    run_study = weighing.run_study

    def stopped(label, measurements, run, earlier):
        if earlier:
            raise Cancelled
        return run_study(label, measurements, run, earlier)

    monkeypatch.setattr(weighing, "run_study", stopped)
    found = wb.card_worth(ORCHARD, games=200, adaptive=True)
    assert "from 80 to 80 deals" in found.caption
    assert "interrupted" in found.caption


def lots(*rows):
    columns = ["name", "count", "school", "points", "reserve"]
    return pd.DataFrame(rows, columns=columns).assign(kind="lot", text="")


def test_a_lot_is_worth_what_its_buyer_gains(auction, tmp_path):
    """Only two lots can be sold. Whoever buys the Fake ends below a player who buys nothing."""
    deck = tmp_path / "lots.csv"
    unsold = ("Unsold", 2, "portrait", 0, 30)
    lots(("Gem", 1, "portrait", 5, 0), ("Fake", 1, "landscape", -20, 0), unsold).to_csv(
        deck, index=False
    )
    found = wb.card_worth(auction, deck=deck, games=300)
    assert found.games["Unsold"] == 0
    assert found.having["Gem"] == 1
    fake = wb.card_worth(auction, deck=deck, cards="Fake", player="Bo", bots="random", games=2000)
    assert fake.having["Fake"] == 0
    assert fake.high["Fake"] < 0
    table = fake.open("Fake")
    table.goto(-1)
    assert "Fake" in table.facts["Bo.gallery"]
    table = fake.open("Fake", baseline=True)
    assert list(table.facts["out"]) == ["Fake"]


def test_lots_are_worth_more_the_more_they_score(auction):
    found = wb.card_worth(auction, cards=["Obvious Forgery", "Tulips in Silver"], games=1500)
    assert found.low["Tulips in Silver"] > 0 > found.worth["Obvious Forgery"]
    assert "at the price that these bots pay" in found.caption


def test_a_game_of_sealed_moves_gets_its_cards_in_its_first_half(auction):
    """Auction has one turn for each of its 14 lots."""
    simulation = Simulation.replayable(origin_of(auction, None, None, None), "greedy", 0)
    assert turns_to_hand_over(simulation, RunOptions(1, 1)) == 14 // 2
