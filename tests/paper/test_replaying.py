"""The public logs of simulated games replay as the same games. The benchmark tries many more."""

import pytest

import workbench as wb
from tests.kit.ambush import run_ambush
from tests.kit.games import run_duel
from tests.paper.public_log import checks_in, retype, simulated

pytestmark = pytest.mark.slow

SHORT = {"limit": 20}
GAMES = [
    ("pairs", {"players": 3}),
    (
        "pairs",
        {"players": 2, "rules": {"award_shows": "winner", "award_spends_card": True}} | SHORT,
    ),
    ("hoarders", {"players": 2, "limit": 60}),
    ("hoarders", {"players": 3, "rules": {"holding": True}, "limit": 25}),
    ("hoarders", {"players": 2, "deck": "hoarders:plain", "limit": 40}),
    ("partner_hearts", {}),
    ("auction", {"players": 2}),
    ("crazy_eights", {"players": 5, "rules": {"must_play": True}}),
]


@pytest.mark.parametrize(("game", "setup"), GAMES)
def test_a_public_log_gives_the_same_public_facts_at_each_step(game, setup, examples):
    table = retype(simulated(game, 4, **setup))
    awards = sum(event.kind == "awarded" for node in table.node.line() for event in node.events)
    # Only an award that compares unshown hands depends on too many cards to try them all.
    assert checks_in(table) <= awards * ("award_shows" in setup.get("rules", ()))


@pytest.mark.parametrize(("game", "setup"), [GAMES[0], GAMES[4]])
def test_a_log_without_passes_replays_and_its_file_opens_the_same(game, setup, tmp_path):
    original = simulated(game, 6, **setup | {"limit": 25})
    table = retype(original, with_passes=False)
    table.save(tmp_path / "game.yaml")
    opened = wb.load(tmp_path / "game.yaml")
    assert dict(opened.facts) == dict(table.facts)
    assert opened.document() == table.document()


def test_cards_come_back_after_a_reshuffle(examples):
    original = simulated("crazy_eights", 1, bots="random", limit=100, players=5)
    assert any(e.kind == "reshuffled" for node in original.node.line() for e in node.events)
    retype(original)


@pytest.mark.parametrize(("name", "define"), [("duel", run_duel), ("ambush", run_ambush)])
def test_games_with_secret_numbers_dice_and_eliminations_replay(name, define):
    define()
    for seed in range(2):
        retype(simulated(name, seed, bots="random"), with_passes=seed != 1)
