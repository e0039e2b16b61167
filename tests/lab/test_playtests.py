"""`playtests`: the games of a folder, their figures, and files that cannot be trusted."""

import math
import os
import random
import statistics
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from scipy import stats

import workbench as wb
from tests.custom.cells import Cells
from tests.paper.public_log import retype, simulated
from workbench.formats.files import yaml_writer
from workbench.formats.playtest import PLAYED_LINE
from workbench.history.loading import Scenario
from workbench.lab.playtesting import figures, files
from workbench.seat.playtest import Playtest

pytestmark = pytest.mark.slow

SHORT = {"table_size": 2}


def begun(seed, humans=("Ann", "Bo"), game="pairs", rules=SHORT, players=2, **options):
    table = wb.deal(game, players, seed=seed, rules=rules, **options)
    return Playtest.start(Scenario(table.node), humans)


def play_on(game, moves=math.inf):
    """The people play as `greedy` would."""
    while not game.is_over and game.node.step < moves:
        game.play(game.bot_move(game.position))
    return game


def save(game, path, change=None, **record):
    document = game.document()
    document["playtest"] |= record
    if change:
        change(document)
    path.write_text(yaml_writer.dump(document), "utf-8")
    return game


def read(folder, **options):
    return wb.playtests(folder, **{"games": 30, **options})


def figure(result, name):
    (row,) = result.figures.xs(name, level="figure").itertuples()
    return row


def test_people_who_play_the_bots_games_get_the_bots_figures(tmp_path):
    for number, seed in enumerate(wb.simulate("pairs", players=2, rules=SHORT, games=7).seed):
        save(play_on(begun(seed)), tmp_path / f"{number}.yaml")
    lab = read(tmp_path, games=7).figures.query("section != 'playtests'")
    assert {"length", "endings", "seats", "ties", "rules"} == set(lab.section)
    assert list(lab.value) == pytest.approx(list(lab.bots), nan_ok=True)
    assert list(lab.games) == list(lab.bots_games)
    assert not lab.differs.any()


def test_a_shared_table_to_which_nobody_came_is_not_an_unfinished_game(tmp_path):
    save(play_on(begun(1)), tmp_path / "played.yaml", where="host")
    save(begun(2), tmp_path / "unused.yaml", where="host")
    result = read(tmp_path, games=2)
    assert list(result.file) == ["played.yaml"]
    assert (figure(result, "not finished").value, result.problems) == (0, {})
    assert "no move was made is left out: unused.yaml" in result.caption


def test_a_game_with_teams_and_scores(tmp_path, partner_hearts):
    game = save(play_on(begun(1, ["Bo"], "partner_hearts", {}, 4)), tmp_path / "hearts.yaml")
    result, (ours, theirs, *_) = read(tmp_path, games=2), game.position.results
    assert figure(result, "seat 1 and seat 3's score").value == ours
    assert figure(result, "a person beats the bots").value == (theirs >= ours)
    assert result.winner[0] == ("Ann and Cy" if ours > theirs else "Bo and Di")


def test_each_game_is_a_row_and_each_version_has_its_figures(tmp_path):
    played = [play_on(begun(seed, ["Ann"])) for seed in range(3)]
    for number, game in enumerate(played):
        game.rate(0, 3 + number)
        game.remark(0, f"Remark\n{number}")
        save(game, tmp_path / f"{number}.yaml", minutes=10 + number**2)
    save(play_on(begun(0, rules={"table_size": 1})), tmp_path / "other.yml")
    result = read(tmp_path)
    version = wb.rulebook("pairs", rules=SHORT).version
    assert list(result.version == version) == [True, True, True, False]
    assert list(result.remarks) == ["Ann: Remark 0", "Ann: Remark 1", "Ann: Remark 2", ""]
    assert list(result.people) == [1, 1, 1, 2]

    rows = result.figures.loc[version].loc[2]
    minutes = rows.loc["minutes"]
    low, high = stats.t.interval(0.95, 2, statistics.mean([10, 11, 14]), stats.sem([10, 11, 14]))
    assert minutes.low <= low + 1e-9 < minutes.value == pytest.approx(35 / 3)
    assert minutes.high >= high - 1e-9
    assert tuple(rows.loc["rating", ["value", "high"]]) == (4, 5)
    wins = sum(game.position.winner == 0 for game in played)
    exact = stats.binomtest(wins, 3).proportion_ci()
    won = rows.loc["a person beats the bots"]
    assert (won.value, won.low, won.high) == pytest.approx((wins / 3, *exact))
    report = wb.simulate("pairs", players=2, rules=SHORT, games=30)
    assert won.bots == pytest.approx((report.winner == 0).mean())
    assert result.bots_rounds[0] == pytest.approx(report.rounds.mean())
    assert result.open("1.yaml").facts["round"] == result.open(1).facts["round"] == result.rounds[1]
    assert [trace.name for trace in result.chart().data] == ["people", "bots"]


@pytest.mark.parametrize("games", [2, 4])
@pytest.mark.parametrize(
    ("values", "bounds"), [([3, 4, 4, 5, 5, 5, 6, 7, 9, 14], None), ([1, 4, 5, 5, 5], (1, 5))]
)
def test_the_intervals_of_a_handful_of_skewed_games_hold(games, values, bounds):
    chance, truth, held = random.Random(1), statistics.mean(values), 0
    for _ in range(150):
        sums = figures._sums(chance.choices(values, k=games), 1, "mean")
        (_, low, high), _ = figures.PlaytestFigure("", "", sums, bounds=bounds).estimates()
        held += low <= truth <= high
    assert held >= 0.94 * 150


def test_games_that_are_not_whole_keep_their_ratings_and_stay_out_of_the_lengths(tmp_path):
    whole = save(play_on(begun(0)), tmp_path / "1.yaml", minutes=20)
    save(play_on(begun(1), 2), tmp_path / "2.yaml", minutes=1)
    stopped = play_on(begun(2), 2)
    stopped.stop()
    stopped.rate(0, 1)
    save(stopped, tmp_path / "3.yaml", minutes=2)
    save(play_on(begun(3)), tmp_path / "4.yaml", minutes=3, first_step=2)
    chosen = {"game": "pairs", "rules": SHORT, "players": [{"table": ["2H"], "hand": ["2D"]}, {}]}
    game = Playtest.start(Scenario(wb.load(chosen).node), ["Ann"])
    save(play_on(game), tmp_path / "5.yaml", minutes=4)
    result = read(tmp_path)
    assert list(result.status) == ["finished", "unfinished", "given up", "finished", "finished"]
    assert figure(result, "rounds")[2:6] == (whole.position.state.round, 0, math.inf, 1)
    values = [figure(result, name).value for name in ("minutes", "rating", "not finished")]
    assert values == [20, 1, 0.4]
    assert "too few games" in repr(result)


def test_a_game_counts_once_however_often_it_is_saved_or_sent(tmp_path):
    game = play_on(begun(0), 2)
    game.remark(1, "Slow start.")
    save(game, tmp_path / "z-early.yaml")
    play_on(game).remark(1, "Better later.")
    game.rate(0, 5)
    save(game, tmp_path / "late.yaml")
    (tmp_path / "late (1).yaml.txt").write_bytes((tmp_path / "late.yaml").read_bytes())
    save(play_on(begun(0)), tmp_path / "same deal.yaml")
    result = read(tmp_path)
    assert list(result.status) == ["finished", "finished"]
    assert (result.remarks[0], result.ratings[0]) == ("Bo: Better later. / Slow start.", "Ann: 5")
    assert "counted once" in result.caption
    assert "z-early.yaml" in result.caption


def test_what_the_designer_tried_afterwards_is_not_the_game(tmp_path):
    game = save(play_on(begun(0)), tmp_path / "game.yaml")
    table = wb.load(tmp_path / "game.yaml")
    assert table.node.name == PLAYED_LINE
    table.goto(1)
    table.save(tmp_path / "game.yaml")
    assert read(tmp_path).winner[0] == game.names[game.position.winner]


def test_games_under_earlier_python_are_not_compared_with_todays_bots(tmp_path):
    rule = "from workbench.games.pairs import tie_break\n@tie_break\ndef mine(player):\n return {}"
    Cells(rule.format(1))
    game = save(play_on(begun(0, rules=SHORT | {"tie_break": "mine"})), tmp_path / "game.yaml")
    Cells(rule.format(2))
    result = read(tmp_path)
    assert result.version[0] == game.record.stamp
    assert figure(result, "rounds").games == 1
    assert result.figures.bots.isna().all()
    assert "Your Python has changed" in result.figures.caption


def test_a_file_cannot_claim_another_version(tmp_path):
    game = save(play_on(begun(0)), tmp_path / "game.yaml", stamp="0000-0000")
    assert read(tmp_path).version[0] == game.record.stamp


def test_each_bad_file_is_named_and_the_rest_is_read(tmp_path, auction):
    folder, game = tmp_path / "in", play_on(begun(0))
    folder.mkdir()
    save(game, folder / "good.yaml")
    (folder / "notes.docx").write_text("")
    (folder / "empty.yaml").write_text("")
    (folder / "binary.yaml").write_bytes(bytes(range(256)) * 9)
    (folder / "tag.yaml").write_text("playtest: !!python/object/apply:os.getcwd []")
    (folder / "scenario.yaml").write_text("game: pairs\nplayers: 2")
    (folder / "folder.yaml").mkdir()
    save(game, folder / "illegal.yaml", lambda d: d["moves"].insert(0, "done"))
    save(game, folder / "long.yaml", lambda d: d.update(moves=["draw"] * 10_001))
    save(game, folder / "plugin.yaml", lambda d: d.update(game="examples/auction/auction.py"))
    save(game, folder / "rating.yaml", players=[{"name": "Ann", "rating": 6}, {"name": "Bo"}])
    save(game, folder / "seats.yaml", players=[{"name": "Ann"}])
    sale = begun(0, game="auction", rules={})
    save(sale, folder / "vast.yaml", lambda d: d["players"][0].update(score=2**62))
    expected = {
        "binary.yaml": "not a text file",
        "empty.yaml": "no playtest",
        "folder.yaml": "not an ordinary file",
        "illegal.yaml": "not legal",
        "long.yaml": "at most 10,000 moves",
        "plugin.yaml": "--plugin",
        "rating.yaml": "line ",
        "scenario.yaml": "no playtest",
        "seats.yaml": "as many players",
        "tag.yaml": "not allowed",
        "vast.yaml": "too large",
    }
    if os.name == "posix":
        os.mkfifo(folder / "pipe.yaml")
        save(game, tmp_path / "outside.yaml")
        (folder / "link.yaml").symlink_to(tmp_path / "outside.yaml")
        expected |= dict.fromkeys(("pipe.yaml", "link.yaml"), "not an ordinary file")
    with pytest.warns(UserWarning, match="binary.yaml"):
        result = read(folder)
    assert list(result.file) == ["good.yaml"]
    assert result.problems.keys() == expected.keys()
    assert [name for name, words in expected.items() if words not in result.problems[name]] == []
    assert all(name in result.caption for name in (*expected, "notes.docx"))


@pytest.mark.parametrize("deck", ["cards.csv", {"file": "cards.csv"}])
@pytest.mark.parametrize("within_edit", [False, True])
def test_a_file_opens_no_deck_file(deck, within_edit, tmp_path, monkeypatch, auction):
    monkeypatch.chdir(tmp_path)
    wb.save_deck(wb.load_deck("auction"), "cards.csv")
    named = {"moves": [{"edit": "x", "set": {"deck": deck}}]} if within_edit else {"deck": deck}
    save(begun(0, game="auction", rules={}), Path("game.yaml"), lambda d: d.update(named))
    assert wb.load("game.yaml")
    with pytest.warns(UserWarning, match="game.yaml"):
        assert "must be a list of cards" in read(".").problems["game.yaml"]


def test_neither_a_file_nor_its_rules_can_keep_the_reader_busy(tmp_path, monkeypatch):
    endless = {"going_out": False, "round_limit": 10_000}
    save(play_on(begun(0, rules=endless), 2), tmp_path / "endless.yaml")
    result = read(tmp_path, games=10**6)
    assert "went on for over 20,000 moves" in result.figures.caption

    def forever(_):
        while True:
            pass

    monkeypatch.setattr(files, "read_received", forever)
    monkeypatch.setattr(files, "MOST_SECONDS", 0.05)
    with pytest.warns(UserWarning, match="endless.yaml"):
        assert "takes over" in read(tmp_path).problems["endless.yaml"]


def test_names_and_remarks_stay_text(tmp_path):
    name = "=1+1<i>"
    game = play_on(begun(0, [name], players=[name, "@Bo"]))
    game.remark(0, "<script>alert(1)</script> \x1b[2J\n=SUM(A1)")
    game.rate(0, 2)
    save(game, tmp_path / "=cmd.yaml")
    result = read(tmp_path)
    page = result._repr_html_()
    assert "&lt;script&gt;" in page
    assert not any(markup in page for markup in ("<script", "<i>", "\x1b"))
    result[["file", "winner", "ratings", "remarks"]].to_excel(tmp_path / "out.xlsx", index=False)
    cells = list(openpyxl.load_workbook(tmp_path / "out.xlsx").active)[1]
    assert [(cell.data_type, cell.value[0]) for cell in cells] == [("s", "'")] * 4
    assert result.open(result.iloc[0]).players[0] == name


def test_an_empty_folder_gives_an_empty_table_and_a_missing_one_an_error(tmp_path):
    result = read(tmp_path)
    assert isinstance(result, pd.DataFrame)
    assert (len(result), len(result.figures), repr(result)) == (0, 0, "There is no playtest.")
    with pytest.raises(wb.WorkbenchError, match="no folder"):
        read(tmp_path / "missing")


def test_misplays_on_paper_are_counted_by_rule(tmp_path):
    table = wb.record("pairs", 2, rules={"table_size": 1})
    table.answer("2H", "3H")
    for move in ("draw", "discard 9H", "draw", "discard 3D"):
        table.play(move)
    table.feedback(minutes=5, ratings={"Bo": 2})
    table.save(tmp_path / "paper.yaml")
    result = read(tmp_path)
    assert (result["where"][0], result.misplays[0], result.ratings[0]) == ("paper", 1, "Bo: 2")
    assert "Bo misplayed “discard 3 of Diamonds”" in result.misplayed[0]
    assert figure(result, "P8 broken on paper").value == 1


def test_a_game_from_paper_has_the_figures_of_the_same_game_on_a_screen(tmp_path):
    (screen := tmp_path / "screen").mkdir()
    save(play_on(begun(1)), screen / "game.yaml")
    retype(simulated("pairs", 1, players=2, rules=SHORT)).save(tmp_path / "game.yaml")
    one, other = (read(f).figures.query("section != 'playtests'") for f in (tmp_path, screen))
    assert one.games.max() == 1
    assert one.equals(other)
