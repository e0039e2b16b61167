"""One row for each game: replays, columns, positions, mistakes and the command."""

import math
import pickle

import pandas as pd
import pytest

import workbench as wb
from workbench.cli import main

POSITION = {
    "game": "pairs",
    "players": [
        {"name": "Ann", "table": ["9C"], "hand": ["2H"], "pairs": [["3C", "3H"]]},
        {"name": "Bo", "table": ["5C", "6H", "7D"], "hand": ["KH"]},
    ],
}


def replayed(game, seed, bots, **setup):
    table = wb.deal(game, seed=seed, **setup)
    table.run(bots=bots)
    return table


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "bots", "setup"),
    [
        ("pairs", "greedy", {"players": 4}),
        ("pairs", "random,greedy,random", {"players": 3, "rules": {"round_limit": 4}}),
        ("hoarders", "greedy", {"players": 3, "rules": {"goal_tokens": 8}}),
        ("hoarders", "random", {"players": 2, "rules": {"holding": True, "round_limit": 3}}),
    ],
)
def test_rows_replay_on_a_table(game, bots, setup):
    games = wb.simulate(game, games=500, bots=bots, seed=3, **setup)
    assert games.seed.is_unique
    for row in games.sample(4, random_state=0).itertuples():
        table = replayed(game, row.seed, bots, **setup)
        winner = None if pd.isna(row.winner) else table.players[row.winner]
        assert (table.facts["ending"], table.facts["winner"]) == (row.ending, winner)
        assert (table.node.step, table.facts["round"]) == (row.decisions, row.rounds)
        assert table.position.state.turns == row.turns
        assert games.open(row.Index).log().equals(table.log())


@pytest.mark.slow
def test_rows_do_not_depend_on_threads_or_on_how_many_are_asked_for():
    one = wb.simulate("pairs", games=3000, threads=1)
    assert one.equals(wb.simulate("pairs", games=3000, threads=3))
    assert one.head(130).equals(wb.simulate("pairs", games=130))
    assert not set(one.seed) & set(wb.simulate("pairs", games=3000, seed=1).seed)


@pytest.mark.slow
def test_columns_hold_facts_and_what_happened_on_the_way():
    facts = ["*.pairs", "TURN", "discard_top", "Ann.age", "winner", "Ann.pairs > Bo.pairs"]
    facts += ["times rule P7", "ever Ann.specials", "lowest draw", "highest Bo.table"]
    games = wb.simulate("pairs", players=2, games=8, facts=[*facts, "at start Ann.table"])
    for _, row in games.iterrows():
        table = replayed("pairs", row.seed, "greedy", players=2)
        end, log, history = table.facts, table.log(), []
        for step in range(table.node.step + 1):
            table.goto(step)
            history.append(table.facts)
        assert (row["Ann.pairs"], row["Bo.pairs"]) == (len(end["Ann.pairs"]), len(end["Bo.pairs"]))
        assert row["Ann.pairs > Bo.pairs"] is (len(end["Ann.pairs"]) > len(end["Bo.pairs"]))
        assert row["turn"] == end["turn"]
        assert (None if pd.isna(row.discard_top) else row.discard_top) == end["discard_top"]
        assert pd.isna(row["Ann.age"])
        assert row["times rule P7"] == (log.rule == "P7").sum()
        assert row["ever Ann.specials"] == any(facts["Ann.specials"] for facts in history)
        assert row["lowest draw"] == min(len(facts["draw"]) for facts in history)
        assert row["highest Bo.table"] == max(len(facts["Bo.table"]) for facts in history)
        assert row["at start Ann.table"] == 5


def test_an_unlimited_supply_is_infinite():
    games = wb.simulate("hoarders", games=5, rules={"pool": "unlimited"}, facts="pool.red")
    assert (games["pool.red"] == math.inf).all()


def test_games_from_a_position_keep_its_hands_and_pins_and_shuffle_the_rest():
    table = wb.load(POSITION)
    facts = ["at start Bo.hand has KH", "at start Ann.pairs"]
    games = wb.simulate(table, games=200, facts=facts)
    assert games[facts[0]].all()
    assert (games[facts[1]] == 1).all()
    assert games.decisions.nunique() > 5
    assert games.open(7).node.step == games.decisions[7]
    assert wb.simulate(table, games=200, facts=facts, knowing="Ann")[facts[0]].mean() < 0.1
    table.edit.move("9H", "draw")
    pinned = wb.simulate(table, games=50)
    assert (pinned.winner == 0).all()
    assert (pinned.decisions == 2).all()  # Ann draws the 9, matches it, and is out


def test_a_scenario_can_be_played_under_other_rules(tmp_path):
    wb.load(POSITION).save(tmp_path / "position.yaml")
    games = wb.simulate(str(tmp_path / "position.yaml"), games=200, rules={"round_limit": 1})
    assert set(games.rounds) == {1}
    assert "stalled" in set(games.ending)


@pytest.mark.slow
def test_a_game_opens_at_a_condition_and_survives_pickling():
    games = pickle.loads(pickle.dumps(wb.simulate("pairs", games=20)))
    table = games.open(games.rounds.idxmax(), at="round == 3")
    assert table.facts["round"] == 3
    table.undo()
    assert table.facts["round"] == 2
    assert sum(sum(bars.y) for bars in games.chart().data) == 20


@pytest.mark.slow
def test_a_designers_bot_plays_and_its_error_comes_with_the_position():
    def first(view, moves):
        return moves[0]

    def broken(view, moves):
        raise KeyError("oops")

    row = wb.simulate("pairs", players=2, games=3, bots=[first, "greedy"]).iloc[2]
    assert replayed("pairs", row.seed, [first, "greedy"], players=2).node.step == row.decisions
    with pytest.raises(wb.RuleFault, match=r"(?s)broken raised KeyError.*The position"):
        wb.compare("pairs", {"bots": broken}, games=3)


@pytest.mark.parametrize(
    ("game", "arguments", "message"),
    [
        ("pears", {}, 'Did you mean "pairs"'),
        ("missing.yaml", {}, "missing.yaml"),
        (7, {}, "a game's name, a table or a scenario"),
        ("pairs", {"games": 0}, "games must be a whole number"),
        ("pairs", {"seed": -1}, "seed must be"),
        ("pairs", {"players": 9}, "2 to 8 players"),
        ("pairs", {"bots": "random,greedy"}, "one for each of the 4 players"),
        ("pairs", {"facts": ["Ann.pears"]}, "Ann.pairs"),
        ("pairs", {"facts": 3}, "facts must be a list"),
        ("pairs", {"facts": ["draw given discard"]}, 'cannot use "given"'),
        ("pairs", {"knowing": "Ann"}, "knowing needs a position"),
        ("pairs", {"client": "localhost"}, "dask.distributed Client"),
        (POSITION, {"players": 3}, "played by Ann and Bo"),
        (POSITION, {"rules": {"awrd": "none"}}, 'Did you mean "award"'),
    ],
)
def test_mistakes_are_named(game, arguments, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        wb.simulate(game, **arguments)


def test_a_finished_game_is_refused():
    with pytest.raises(wb.WorkbenchError, match="game is over"):
        wb.simulate(replayed("pairs", 0, "greedy", players=2))


def test_the_command_writes_the_rows_of_simulate(tmp_path, capsys):
    options = "--players 3 --games 40 --bots random --seed 5 --threads 2 --rule round_limit=3"
    file = tmp_path / "games.csv"
    assert main(["simulate", "hoarders", *options.split(), "--csv", str(file)]) == 0
    games = wb.simulate(
        "hoarders", players=3, games=40, bots="random", seed=5, rules={"round_limit": 3}
    )
    assert pd.read_csv(file).decisions.tolist() == games.decisions.tolist()
    assert file.read_text().splitlines()[1].startswith(f"{games.seed[0]},stalled,,")
    assert "stalled   100.0%" in capsys.readouterr().out


def test_the_command_keeps_names_from_becoming_formulas(tmp_path):
    wb.deal("pairs", ["=Ann", "+Bo"]).save(tmp_path / "start.yaml")
    options = ["--games", "20", "--fact", "turn", "--fact", "*.pairs"]
    main(["simulate", str(tmp_path / "start.yaml"), *options, "--csv", str(tmp_path / "out.csv")])
    written = pd.read_csv(tmp_path / "out.csv")
    assert set(written.turn) == {"'=Ann", "'+Bo"}
    assert "'=Ann.pairs" in written


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--rule award", "KEY=VALUE"),
        ("--rule award=best", "value of award"),
        ("--games many", "games must be"),
        ("--csv nowhere/games.csv", "there is no folder nowhere"),
    ],
)
def test_the_command_explains_mistakes(options, message, capsys):
    assert main(["simulate", "pairs", *options.split()]) == 2
    assert message in capsys.readouterr().err
