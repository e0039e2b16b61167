"""`secrecy` in Signals, where naming the next player's crest scores."""

import pytest

import workbench as wb
from tests.inference import signals as game
from workbench.engine.query.facts import facts_by_name
from workbench.inference.secrecy_games import LAST_ROUND
from workbench.lab.experiments.secrecy import _reading_sentences

pytestmark = pytest.mark.slow


def secrecy(secret=None, **options):
    return wb.secrecy("signals", secret, **{"players": 3, "games": 600} | options)


def test_a_crest_is_read_better_each_round_and_is_worth_less_the_better_it_is_read(signals):
    found = secrecy(games=3000)
    read = found.dropna(subset="round")
    # A rival holds one of the seven cards, and two cards of the other six are the same with the
    # chance 3/7 * 12/36 + 4/7 * 14/36.
    # The interval leaves out the error of the learned weights, which is about a point here.
    assert read.value.iloc[0] == pytest.approx(23 / 63, abs=0.03)
    assert list(read.without_inference) == pytest.approx([23 / 63] * 3, abs=0.04)
    assert (read.low.to_numpy()[1:] > read.high.to_numpy()[:-1]).all()
    assert found.attrs["given_away"] == read[read.value > (1 + 23 / 63) / 2]["round"].min()
    inferring, guessing = (found.loc[f"worth if rivals {verb} it"] for verb in ("infer", "guess"))
    assert 0 < inferring.low < inferring.high < guessing.low
    assert found.open("read in round 2").facts["round"] == 2
    assert found.chart().data


def test_rivals_who_ignore_it_play_the_usual_games(signals):
    games = wb.simulate("signals", players=3, games=600)
    won = [row[f"{game.NAMES[row.seed % 3]} wins"] for _, row in games.iterrows()]
    assert secrecy(threads=1).value["wins if rivals ignore it"] == pytest.approx(sum(won) / 600)
    assert secrecy(threads=1).equals(secrecy(threads=3))


def test_it_says_when_worth_cannot_be_measured(signals):
    mood = secrecy("mood")
    assert "no bot can be shown a counter" in mood.caption
    assert list(mood.index) == [f"read in round {n}" for n in (1, 2, 3)]
    assert mood.low.iloc[2] > 1 / 3


def test_bots_that_never_look_at_it_are_found_out(signals, short_training):
    assert "made nothing of what they were shown" in secrecy(bots="random", games=60).caption


def test_a_secret_is_called_safe_only_for_the_rounds_that_were_checked():
    goal = facts_by_name(wb.deal("hoarders").position.setup)["Ann.goal"]
    rounds = [{"round": n + 1, "value": 0.4, "without_inference": 0.3} for n in range(LAST_ROUND)]
    assert "is not given away by round 20," in _reading_sentences("goal", goal, rounds, None)
    assert "is not given away." in _reading_sentences("goal", goal, rounds[:3], None)


def test_mistakes_are_named(signals):
    with pytest.raises(wb.WorkbenchError, match='Unknown secret "score"'):
        secrecy("score")
    with pytest.raises(wb.WorkbenchError, match="over whole games"):
        wb.secrecy(game.after(0))
