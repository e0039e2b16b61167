"""The targets that the Hoarders stand-in deck is tuned to, with greedy bots."""

import pytest

import workbench as wb


def useless(worth):
    """What its holder uses in under one game in ten, and cards that are found to hurt them."""
    hurts = (worth.high < 0) & (worth.kind != "ability")
    return list(worth.index[(worth.used < 0.1) | hurts])


@pytest.mark.slow
@pytest.mark.parametrize("players", [3, 4])
def test_goals_are_even_and_games_end_in_good_time(players):
    report = wb.report("hoarders", players=players, games=10_000)
    goals = report.value[report.section == "winners"]
    assert goals.tolist() == pytest.approx([1 / 3] * 3, abs=0.03)
    assert report.high["stalled"] < 0.02
    assert 8 <= report.value["median rounds"] <= 15


@pytest.mark.slow
@pytest.mark.parametrize("players", [3, 4])
def test_no_card_is_useless(players):
    worth = wb.card_worth("hoarders", players=players, games=300)
    assert {card.name for card in wb.load_deck("hoarders")} <= set(worth.index)
    assert useless(worth) == []


@pytest.mark.slow
def test_a_useless_card_would_be_noticed():
    deck = wb.load_deck("hoarders").change("Windfall", text="Pay 9 red: Gain 1 red")
    assert useless(wb.card_worth("hoarders", deck=deck, cards="Windfall", games=300)) == [
        "Windfall"
    ]
