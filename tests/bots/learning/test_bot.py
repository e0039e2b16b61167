"""A learned bot plays alike everywhere, keeps to what it has seen, and is saved as data."""

import os
import pickle
import random
import subprocess
import sys

import pytest

import workbench as wb
from tests.bots.learning.conftest import LOWEST, SAMPLE
from workbench.bots import LearnedBot, Lineup
from workbench.conformance import secrets
from workbench.engine.ops.piles import show_to
from workbench.engine.play.position import Position

WITHOUT_NUMPY = """
import sys
sys.modules.update(dict.fromkeys(["numpy", "numba", "filelock", "platformdirs"]))
import workbench as wb
table = wb.deal("pairs", 3, seed=int(sys.argv[2]), rules={"award": "lowest"})
table.run(bots=sys.argv[1])
print(table.position.state.decisions, table.position.state.round)
"""

pytestmark = pytest.mark.slow


def test_it_makes_the_same_moves_compiled_and_without_numpy(bot, tmp_path):
    games, file = wb.simulate("pairs", games=1, bots=bot, **LOWEST), bot.save(tmp_path / "a.bot")
    command = [sys.executable, "-c", WITHOUT_NUMPY, str(file), str(games["seed"][0])]
    plain = {**os.environ, "WORKBENCH_BACKEND": "plain"}
    done = subprocess.run(command, env=plain, capture_output=True, text=True)
    assert done.stdout.split() == [str(games["decisions"][0]), str(games["rounds"][0])], done.stderr


def test_stepping_plays_the_game_of_the_playouts():
    arguments = {"rules": {"round_limit": 5}, "deck": "hoarders:plain"}
    learned = wb.learn("hoarders", players=3, decisions=30_000, **arguments)
    games = wb.simulate("hoarders", players=3, games=1, bots=learned, **arguments)
    table = wb.deal("hoarders", 3, seed=int(games["seed"][0]), **arguments)
    table.run(bots=learned)
    assert dict(table.facts) == dict(ended(games.open(0)).facts)


def ended(table):
    table.goto(-1)
    return table


def test_it_knows_a_card_that_it_was_shown_and_no_other():
    position = wb.deal("hoarders", 3, seed=1).position
    state, setup = position.copy_state(), position.setup
    show_to(state, setup.place("goal", 1).pile(state), position.to_move)
    shown, chance = Position.of(setup, state), random.Random(0)
    inputs = [secrets._learned_bots_input(each) for each in (position, shown)]
    assert inputs[0] != inputs[1]
    for one, expected in zip((position, shown), inputs, strict=True):
        assert secrets._learned_bots_input(secrets._same_to(one, one.to_move, chance)) == expected


def test_it_is_the_same_after_saving_and_after_pickling(bot, tmp_path):
    file = bot.save(tmp_path / "mine.bot")
    loaded = wb.load_bot(file)
    assert (loaded.to_bytes(), loaded.caption) == (bot.to_bytes(), bot.caption)
    games = [
        wb.simulate("pairs", games=20, bots=each, **LOWEST)
        for each in (bot, loaded, str(file), file, pickle.loads(pickle.dumps(bot)))
    ]
    assert all(each.equals(games[0]) for each in games)
    assert "mine.bot bots" in games[2].caption


def test_saving_replaces_another_file_only_when_asked(bot, tmp_path):
    file = tmp_path / "mine.bot"
    assert bot.save(file) == bot.save(file)
    file.write_text("notes")
    with pytest.raises(wb.WorkbenchError, match="overwrite=True"):
        bot.save(file)
    assert file.read_text() == "notes"
    assert bot.save(file, overwrite=True).read_bytes() == bot.to_bytes()
    with pytest.raises(wb.WorkbenchError, match=r"ends in \.bot"):
        bot.save(tmp_path / "cards.csv")


def test_the_saved_sample_still_beats_greedy():
    result = wb.tournament("pairs", [SAMPLE, "greedy"], games=1000, **LOWEST)
    assert result.caption.startswith("pairs-lowest.bot beats greedy")
    assert result["win"][0] > 2 * result["win"][1]


def test_a_missing_file_is_named():
    with pytest.raises(wb.WorkbenchError, match=r"Cannot read the bot nowhere\.bot: No such file"):
        wb.simulate("pairs", bots="nowhere.bot")


def test_another_game_is_refused_and_another_set_up_is_mentioned(bot):
    with pytest.raises(wb.WorkbenchError, match=r"learned .pairs., so it cannot play Hoarders"):
        wb.deal("hoarders").step(bots=bot)
    assert "trained" not in wb.simulate("pairs", games=2, bots=bot, **LOWEST).caption
    remark = "trained with 3 players and other rules"
    assert f"learned bots ({remark})" in wb.simulate("pairs", games=2, bots=bot).caption
    assert f"learned was {remark}" in wb.tournament("pairs", [bot, "greedy"], games=2).caption


def test_without_weights_it_likes_what_greedy_likes(bot):
    blank, table, same = LearnedBot(bot.header, b""), wb.deal("pairs", 3), []
    while not table.position.ending:
        position, (greedy, *_) = table.position, Lineup(table.position.setup, "greedy").bots
        best = greedy.candidates(position.setup, position.state, secrets.scored_moves(position))
        same.append(blank.choose(position) in best)
        table.step()
    assert sum(same) > 0.95 * len(same)


def test_search_with_it_is_named_in_three_ways_and_steps_as_it_plays_out(bot, tmp_path):
    guided, file = bot.with_search(60), bot.save(tmp_path / "a.bot")
    games = wb.simulate("pairs", games=2, bots=guided, **LOWEST)
    assert "learned+search:60 bots" in games.caption
    assert games.equals(wb.simulate("pairs", games=2, bots=f"{file}+search:60", **LOWEST))
    assert games.equals(wb.simulate("pairs", games=2, bots="learned:150000+search:60", **LOWEST))
    assert not games.equals(wb.simulate("pairs", games=2, bots=bot, **LOWEST))
    table = wb.deal("pairs", 3, seed=int(games["seed"][0]), rules=LOWEST["rules"])
    table.run(bots=guided)
    assert dict(table.facts) == dict(ended(games.open(0)).facts)
    with pytest.raises(wb.WorkbenchError, match="Only a learned bot guides a search"):
        table.step(bots="greedy+search")
