"""What strong play finds, in a game with a planted strategy."""

import pytest
from scipy import stats

import workbench as wb
from tests.lab.orchard import COPIES, HAND, ORCHARD, ROUNDS

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def found():
    return wb.strong_play(ORCHARD, bots="learned:300000", games=1000)


def test_the_learned_bot_finds_the_strategy_that_greedy_misses(found):
    seed = found.iloc[0]
    assert (seed.name, seed.found, seed.usage, seed.greedy_uses) == ("Seed", True, "more", 0)
    assert "They gain most from Seed (used more)" in found.caption
    assert found.worded()["verdict"]["Seed"] == "gains by using it more"
    assert "differ most for " in found.caption
    assert found.gain["Stone"] == 0
    assert "the play phase" not in found.index  # every move uses a card
    # Every Seed that is dealt should be played.
    dealt = stats.hypergeom.mean(sum(COPIES.values()), COPIES["Seed"], HAND)
    assert seed.uses == pytest.approx(100 * dealt / ROUNDS, rel=0.1)


def test_named_cards_are_measured_alone(found):
    some = wb.strong_play(
        ORCHARD, cards=["seed", "The play phase"], bots="learned:300000", games=1000
    )
    assert some.gain.to_dict() == {"Seed": found.gain["Seed"], "the play phase": 0}
    assert some.low["Seed"] > found.low["Seed"]
    rows = wb.strong_play("hoarders", cards="Oracle", bots="random", games=1).index
    assert set(rows) == {"Oracle", "Oracle 1", "Oracle 2"}


def test_a_row_opens_before_the_decision_that_matters(found):
    table = found.open("Seed")
    assert "chooses **play Seed**, where greedy would choose **play " in table.node.note
    player = table.facts["to_move"]
    table.redo()
    assert table.node.change.text == "play Seed"
    table.goto(-1)
    assert player in table.facts["winner"]
    other = found.open("Seed", baseline=True)
    other.goto(-1)
    assert "Seed" not in other.facts[f"{player}.field"]
    assert player not in other.facts["winner"]


@pytest.mark.filterwarnings("ignore:.*weaker than greedy")
def test_without_the_strategy_nothing_is_found():
    found = wb.strong_play(ORCHARD, rules={"harvest": 0}, bots="learned:300000", games=500)
    assert not (found.low > 0).any()
    assert "do not show that they are the stronger players" in found.caption


def test_a_decision_that_uses_no_card_counts_for_its_phase(auction):
    found = wb.strong_play(auction, bots="random", games=400)
    assert found.high["the bidding phase"] < 0
    assert "Here random chooses **bid " in found.open(0).node.note


def test_greedy_is_not_set_against_itself():
    with pytest.raises(wb.WorkbenchError, match="measured against greedy"):
        wb.strong_play("pairs", bots="greedy")
