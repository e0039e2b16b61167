"""Every question that takes `knowing` also takes `infer`."""

import json
import pickle
from pathlib import Path

import pytest
from pandas.testing import assert_frame_equal

import workbench as wb
from tests.inference import signals as game
from workbench.cli import main
from workbench.sim.simulation import Origin, Simulation

pytestmark = pytest.mark.slow

MIDGAME = Path(__file__).parents[2] / "scenarios" / "hoarders-midgame.yaml"
QUESTIONS = {
    "odds": (),
    "move_odds": (),
    "chance": ("Bo.goal == Goal B", "1 move"),
    "distribution": ("Bo.goal", "1 move"),
    "timeline": (),
    "beliefs": (),
}


def ask(table, question, **options):
    options = {"knowing": "Ann", "infer": True, "playouts": 40} | options
    return getattr(table, question)(*QUESTIONS[question], **options)


def test_sixteen_blue_tokens_give_a_goal_away():
    table = wb.load(MIDGAME)
    blind = ask(table, "chance", infer=False, playouts=None)
    assert (str(blind.fraction[0]), blind.attrs["infer"]) == ("1/3", False)
    read = ask(table, "chance", playouts=None)
    assert read.low[0] > 0.85
    assert not read.attrs["exact"]
    assert not read.attrs["unusual"]
    assert read.attrs["effective_playouts"] == read.attrs["playouts"] == 10_000
    with pytest.raises(wb.WorkbenchError, match="never exact"):
        ask(table, "chance", playouts=None, exact=True)


@pytest.mark.parametrize("question", QUESTIONS)
def test_the_caption_says_whether_it_infers(question):
    table = wb.load(MIDGAME)
    read, blind = ask(table, question), ask(table, question, infer=False)
    assert "What Ann has not seen is inferred" in read.caption
    assert "No inference is drawn" in blind.caption
    assert "No inference" not in read.caption
    assert not read.equals(blind)
    assert read.chart().data


@pytest.mark.parametrize("question", QUESTIONS)
def test_tables_that_a_seat_cannot_tell_apart_give_the_same_answer(question):
    table = wb.load(MIDGAME)
    origin = Origin(table.position.setup, table.position, 0)
    other = wb.Table(Simulation.replayable(origin, "greedy", 0).opening(1))
    assert [other.facts[f] != table.facts[f] for f in ("Bo.goal", "Cy.hand")] == [True, True]
    assert_frame_equal(ask(table, question), ask(other, question, threads=1))


def test_unseen_counters_do_not_leak_either(signals):
    table, other = game.after(5), game.after(5)
    moods = (mood for mood in game.MOODS if mood != table.facts["Bo.mood"])
    roles = {"Bo.role": table.facts["Cy.role"], "Cy.role": table.facts["Bo.role"]}
    other.edit.set({"Bo.mood": next(moods), **roles})
    assert_frame_equal(table.beliefs(knowing="Ann"), other.beliefs(knowing="Ann"))
    assert "picked at random" not in table.odds(knowing="Ann", infer=True).caption


def test_intervals_cover_as_often_as_they_say():
    table = wb.load(MIDGAME)

    def pardon(**options):
        return table.chance("Bo.hand has Pardon", "1 move", knowing="Ann", infer=True, **options)

    truth = pardon(playouts=10_000, seed=1000).chance[0]
    rows = [pardon(playouts=200, seed=seed).iloc[0] for seed in range(40)]
    assert 0 < truth < 1
    assert sum(row.low <= truth <= row.high for row in rows) >= 34


def test_the_designer_has_nothing_to_infer():
    table = wb.load(MIDGAME)
    odds = ask(table, "odds", knowing="designer")
    assert odds.equals(table.odds(playouts=40))
    assert "nothing is inferred" in odds.caption
    with pytest.raises(wb.WorkbenchError, match="Ask what a player believes"):
        table.beliefs(knowing="designer")


def test_a_position_unlike_the_bots_games_gets_a_warning():
    table = wb.load(MIDGAME)
    table.edit.set("round", 1)
    for question in ("odds", "timeline"):
        answer = ask(table, question)
        assert answer.attrs["unusual"]
        assert "Do not rely on" in answer.caption
        assert "by round 2" in answer.caption


def test_beliefs_keep_what_was_seen_certain_and_can_be_about_hands():
    table = wb.load(MIDGAME)
    table.edit.move("Spyglass", "Ann.hand")
    table.edit.set("phase", "play")
    table.play("play Spyglass on Cy")
    beliefs = table.beliefs(["*.goal", "Bo.hand"], knowing="Ann", playouts=300)
    cy = beliefs[beliefs.secret == "Cy.goal"]
    assert cy[["value", "low"]].to_numpy().tolist() == [["Goal C", 1]]
    totals = beliefs.groupby("secret").chance.sum()
    assert totals["Bo.goal"] == pytest.approx(1)
    assert 1 < totals["Bo.hand"] <= len(table.facts["Bo.hand"])
    assert "Leprechaun" not in set(beliefs.value)  # the only copy lies before Ann


def test_a_game_on_paper_is_read_once_the_record_has_the_players_own_view(signals):
    table = wb.record("signals", 3)
    with pytest.raises(wb.WorkbenchError, match="Name Ann's own cards"):
        table.beliefs(knowing="Ann")
    with pytest.raises(wb.WorkbenchError, match="Say which, as in knowing"):
        table.odds(infer=True)
    table.edit.name("Moon", "Ann.crest")
    table.edit.set({"Ann.mood": "calm", "Ann.role": "guest"})
    table.edit.set({"Ann.moon": 1, "Bo.huff": 1, "Cy.welcome": 1, "round": 2})
    beliefs = table.beliefs(knowing="Ann", playouts=500).set_index(["secret", "value"]).chance
    assert beliefs["Bo.mood", "calm"] < 0.1
    assert beliefs["Cy.role", "host"] > 0.9


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda table: table.odds(knowing="Ann", infer="yes"), "infer is True, False, or the bots"),
        (lambda table: table.odds(knowing="Ann", infer=None), "infer is True, False, or the bots"),
        (lambda table: table.beliefs("Bo.blue", knowing="Ann"), '"Bo.blue" is no secret'),
        (lambda table: wb.report("hoarders", infer=True), "infer needs a position"),
        (lambda table: wb.Bench(table, infer="no"), "infer is True or False"),
    ],
)
def test_mistakes_are_named(call, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        call(wb.load(MIDGAME))


def test_the_lab_plays_and_opens_the_worlds_that_were_inferred(tmp_path):
    table, asked = wb.load(MIDGAME), {"knowing": "Ann", "games": 100, "parquet": tmp_path}
    games = wb.simulate(table, infer=True, **asked)
    assert "What Ann has not seen is inferred" in games.caption
    assert (games.winner == 0).mean() == ask(table, "odds", playouts=100).win[0]
    assert [games.open(row, "start").facts["Cy.goal"] for row in range(4)] == ["Goal C"] * 4
    assert pickle.loads(pickle.dumps(games)).open(0).log().equals(games.open(0).log())
    with pytest.raises(wb.WorkbenchError, match="differ from this run in their inference"):
        wb.simulate(table, **asked)


def test_inference_serves_a_variant_with_another_deck():
    deck = wb.load_deck("hoarders").add("Aardvark", "action", "Draw 1")
    asked = {"measures": "Cy.goal == Goal C", "knowing": "Ann", "games": 100}
    row = wb.compare(MIDGAME, {"deck": deck}, infer=True, **asked).iloc[0]
    assert min(row.baseline, row.value) > 0.9
    assert "No inference is drawn" in wb.compare(MIDGAME, {"deck": deck}, **asked).caption


def test_the_commands_infer(tmp_path, capsys):
    flags = [str(MIDGAME), "--knowing", "Ann", "--infer", "--playouts", "40"]
    assert main(["odds", *flags, "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed["infer"]
    assert [row["win"] for row in printed["players"]] == list(ask(wb.load(MIDGAME), "odds").win)
    assert main(["export", *flags, "-o", str(tmp_path / "page.html")]) == 0
    assert "What Ann has not seen is inferred" in (tmp_path / "page.html").read_text("utf-8")
