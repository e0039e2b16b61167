"""What the designer's page holds, and where it may be written."""

import re

import pytest

import workbench as wb
from tests.output.sharing.samples import SCENARIO, Page, branching_table, random_game
from workbench.cli import main
from workbench.errors import WorkbenchError
from workbench.history.differences import moved_cards
from workbench.output.sharing import page_odds, scenario_page, shared_svg
from workbench.render.table import table_svg


def test_the_main_line_comes_first_and_then_each_branch(export):
    steps = export(branching_table()).steps
    assert [step["parent"] for step in steps] == [None, 0, 1, 2, 3, 0]
    assert (steps[4]["by"], steps[4]["events"]) == ("Bo", [["Bo draws 3 of Hearts.", "P5"]])
    assert steps[1]["note"] == "<p>The nines are <strong>safe</strong>.</p>\n"
    assert steps[5]["name"] == "Fours first"


@pytest.mark.slow
def test_every_drawing_is_that_of_its_step_across_bundles(export, monkeypatch):
    monkeypatch.setattr(shared_svg, "BUNDLE_SIZE", 7)
    table = random_game("hoarders", 1, 16)
    drawings = export(table).drawings["wide"]
    for node, drawing in zip(table.node.line(), drawings, strict=True):
        moved = moved_cards(node.parent.position, node.position) if node.parent else ()
        assert drawing == table_svg(node.position, highlight=moved, zoom="none")


@pytest.mark.slow
def test_a_long_history_is_drawn_once_and_packed_small(export, monkeypatch):
    monkeypatch.setattr(scenario_page, "MOST_DRAWN_TWICE", 50)
    page = export(random_game("hoarders", 2, 100))
    assert list(page.drawings) == ["upright"]
    packed, drawn = page.data["drawings"]["upright"], page.drawings["upright"]
    assert len("".join(packed)) < len("".join(drawn)) / 20


@pytest.mark.slow
def test_the_download_is_the_whole_history(export, reopen):
    table = branching_table()
    assert reopen(export(table)).document() == table.document()


def test_it_credits_the_author_and_owns_up_to_the_stand_in_deck(export):
    footer = export(wb.deal("hoarders")).html.partition("<footer>")[2].partition("</footer>")[0]
    assert "Jeremiah Faustino" in footer
    assert "stand-in deck" in footer


def test_refusals_and_expectations_are_told_with_their_rules(export):
    entry = {"refuse": "draw", "because": "P5", "expect": {"Ann.hand": 2}}
    page = export(wb.load({**SCENARIO, "moves": [entry]}))
    told = [["Must be refused: draw.", "P5"], ["Expected: Ann.hand is 2."]]
    assert page.steps[0]["checks"] == told
    assert 'id="rule-P5"' in page.html


@pytest.mark.parametrize("knowing", ["designer", "Bo"])
@pytest.mark.slow
def test_the_odds_are_those_of_the_timeline(export, knowing):
    table, asked = branching_table(), {"knowing": knowing, "playouts": 200, "bots": "random"}
    odds = export(table, odds=True, **asked).data["odds"]
    for step, row in table.timeline(**asked).iterrows():
        expected = [row[f"Bo.{part}"] for part in ("win", "low", "high")]
        assert odds["shares"][str(step)][1] == pytest.approx(expected, abs=1e-4)
    assert "200 playouts from each step with random bots" in odds["caption"]


@pytest.mark.slow
def test_odds_are_worked_out_for_a_bounded_number_of_steps(export, monkeypatch):
    monkeypatch.setattr(page_odds, "MOST_STEPS", 3)
    odds = export(random_game("pairs", 1, 20), odds=True, playouts=10).data["odds"]
    assert list(odds["shares"]) == ["0", "10", "20"]
    assert "3 of the 21 steps" in odds["caption"]


@pytest.mark.slow
def test_a_finished_game_is_certain_and_an_impossible_position_has_no_odds(export):
    ending = wb.load(SCENARIO).position.setup.game.endings[0].name
    table = wb.load({**SCENARIO, "ending": ending, "winner": "Bo"})
    assert export(table, odds=True).data["odds"]["shares"]["0"][:2] == [[0, 0, 0], [1, 1, 1]]
    table = wb.load(SCENARIO)
    table.edit.move("Crone", "Ann.hand")
    assert list(export(table, odds=True, playouts=10).data["odds"]["shares"]) == ["0"]


@pytest.mark.slow
def test_only_an_earlier_export_is_replaced_unasked(tmp_path):
    table, path = branching_table(), tmp_path / "page.html"
    path.write_text("<p>My own page</p>")
    with pytest.raises(FileExistsError, match="not an earlier export"):
        table.export(path, odds=False)
    assert path.read_text() == "<p>My own page</p>"
    table.export(path, odds=False, overwrite=True)
    table.title = "Second thoughts"
    table.export(path, odds=False)
    assert "<title>Second thoughts</title>" in Page(path).html


@pytest.mark.parametrize(
    ("target", "cause"),
    [("mine.yaml", "being read"), ("missing/page.html", "no folder"), (".", "is a folder")],
)
def test_a_path_that_cannot_take_the_page_is_refused(tmp_path, target, cause):
    table = branching_table()
    table.save(tmp_path / "mine.yaml")
    with pytest.raises(WorkbenchError, match=cause):
        table.export(tmp_path / target, overwrite=True)
    assert wb.load(tmp_path / "mine.yaml").document() == table.document()


@pytest.mark.slow
def test_the_command_writes_beside_the_source_and_names_mistakes(tmp_path, capsys):
    branching_table().save(source := tmp_path / "mine.yaml")
    assert main(["export", str(source), "--no-odds", "--knowing", "ann"]) == 0
    assert "as Ann sees it" in Page(tmp_path / "mine.html").html
    assert main(["export", str(source), "--knowing", "Anne"]) == 2
    assert main(["export", str(source), "--playouts", "0"]) == 2
    assert main(["export", str(tmp_path / "other.yaml")]) == 2
    said = capsys.readouterr().err
    assert all(word in said for word in ("Anne", "playouts", "other.yaml"))


def test_a_changed_rule_is_cited_as_it_stood(tmp_path):
    table = wb.deal("pairs", 2, rules={"discard_pick": "any"})
    table.step("turn")
    table.edit.rules(discard_pick="top")
    table.play("draw")
    table.export(tmp_path / "page.html", odds=False)
    (cited,) = re.findall('<p id="rule-P5">.*', (tmp_path / "page.html").read_text("utf-8"))
    assert re.search("any one card.*discard_pick is any.*After an edit.*taking the top card", cited)


def test_a_card_is_enlarged_as_the_deck_of_its_step_has_it(export):
    rows = wb.deal("hoarders").position.setup.deck.rows()
    rows[-1] |= {"flavour": "Before"}
    table = wb.deal("hoarders", 2, seed=1, deck=rows)
    table.edit.move(rows[-1]["name"], "Ann.hand")
    table.edit.deck(
        [*rows[:-1], rows[-1] | {"flavour": "After"}, rows[-1] | {"name": "Zed", "flavour": "New"}]
    )
    table.edit.move("Zed", "Ann.hand")
    cards = export(table).data["cards"]
    assert list(cards) == [str(table.position.setup.face_of["Zed"])]
    assert "Zed" in next(iter(cards.values()))


def test_shortening_makes_no_sampled_share_impossible_or_certain():
    shares = 0, 0.00003, 0.12344, 0.99997, 1
    assert list(map(page_odds._shortened, shares)) == [0, 0.0001, 0.1234, 0.9999, 1]
