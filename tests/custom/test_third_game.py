"""Crazy Eights lives outside the package, and gets all that the package offers."""

import ast
import dataclasses
import functools
import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from pypdf import PdfReader

import workbench as wb
from workbench import kit

FOLDER = Path(__file__).parents[2] / "examples" / "crazy_eights"
SOURCE = Path(__file__).parents[1] / "samples/programs/crazy_eights.py"  # as it was released
SCENARIO = FOLDER / "last-eight.yaml"

pytestmark = pytest.mark.filterwarnings("error::workbench.kit.SlowRuleWarning")


@functools.cache
def example():
    return runpy.run_path(str(SOURCE))


@pytest.fixture(autouse=True)
def game(own_rules):
    kit.register(game := example()["CrazyEights"]())
    return game


def seated(hand, top="5S", **keys):
    players = [{"name": "Ann", "hand": hand}, {"name": "Bo", "hand": ["KS", "4D"]}]
    return wb.load({"game": "crazy_eights", "players": players, "discard": [top], **keys})


def test_it_uses_public_names_only():
    used = set()
    for node in ast.walk(ast.parse(SOURCE.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            used |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            used |= {f"{node.module}.{alias.name}" for alias in node.names}
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "kit":
            used.add(f"workbench.kit.{node.attr}")
    public = {f"workbench.kit.{name}" for name in kit.__all__}
    assert used - public == {"typing.Annotated", "workbench.kit"}


@pytest.mark.slow
def test_it_conforms():
    assert kit.check_game("crazy_eights", games=4, moves=80).moves > 50


def test_its_moves_and_refusals():
    table = seated(["5H", "2S", "3H", "8C"])
    eights = [f"play 8 of Clubs naming {s}" for s in ("Clubs", "Diamonds", "Hearts", "Spades")]
    assert table.moves() == ["play 5 of Hearts", "play 2 of Spades", *eights, "draw"]
    assert table.why_not("3H").rules == ("E2",)
    assert table.why_not("play 8C").rules == ("E3",)
    assert seated(["5H"], rules={"must_play": True}).why_not("draw").rules == ("E4",)
    for text, hint in (("play 8C naming Harts", "Hearts"), ("pass", "play CARD naming OPTION")):
        with pytest.raises(wb.UnreadableMove, match=hint):
            table.play(text)


def test_a_scenario_and_the_editor(tmp_path):
    table = wb.load(SCENARIO)
    assert table.facts["winner"] == "Ann"
    table.goto(0)
    table.edit.set("named", "diamonds")
    table.edit.move("2D", "Ann.hand")
    assert "named Diamonds" in repr(table)
    table.save(tmp_path / "edited.yaml")
    assert "play 2 of Diamonds" in wb.load(tmp_path / "edited.yaml").moves()
    table.edit.redeal()
    assert (table.facts["named"], table.facts["Ann.hand"], table.facts["discard"]) == (None, 5, 1)


@pytest.mark.slow
def test_odds_and_search():
    table = seated(["5H"])
    assert list(table.odds(playouts=50, knowing="Ann").win) == [1, 0]
    table.step(bots="search:50")
    assert table.facts["winner"] == "Ann"


@pytest.mark.slow
def test_the_lab():
    games = wb.simulate("crazy_eights", players=2, games=400, bots=["greedy", "random"])
    assert (games.winner == 0).mean() > 0.6
    again = wb.deal("crazy_eights", 2, seed=games.seed[0])
    assert again.run(bots=["greedy", "random"]).moves == games.decisions[0]
    compared = wb.compare("crazy_eights", {"hand_size": 7}, games=100, measures="rounds")
    rows = wb.simulate("crazy_eights", games=100, rules={"hand_size": 7})
    assert compared.value.iloc[0] == pytest.approx(rows.rounds.mean())
    assert "Crazy Eights" in repr(wb.report("crazy_eights", games=100))


@pytest.mark.slow
def test_export_and_printing(tmp_path):
    wb.load(SCENARIO).export(tmp_path / "game.html", playouts=10)
    assert "Ann names Hearts." in (tmp_path / "game.html").read_text("utf-8")
    wb.print_cards("crazy_eights", tmp_path / "cards.pdf", summary=True)
    pages = PdfReader(tmp_path / "cards.pdf").pages
    assert len(pages) == 7 + 1
    assert any("names the suit" in " ".join(page.extract_text().split()) for page in pages)


@pytest.mark.slow
def test_its_cached_code_loads_in_another_process(game):
    wb.simulate(game, games=1)
    code = "import runpy, sys, workbench as wb; runpy.run_path(sys.argv[1]);"
    code += "from numba.core.event import install_recorder\n"
    code += "with install_recorder('numba:run_pass') as ran: wb.simulate('crazy_eights', games=1)"
    code += "\nprint(len(ran.buffer))"
    done = subprocess.run([sys.executable, "-c", code, SOURCE], capture_output=True, check=True)
    assert (done.stdout.strip(), done.stderr) == (b"0", b"")


@pytest.mark.slow
def test_a_game_that_cannot_be_compiled_still_plays_the_same_games(game):
    def prefer(state, move):
        return {"score": example()["prefer"](state, move)}.get("score")

    expected = wb.simulate(game, games=10).decisions.tolist()
    game.program = dataclasses.replace(game.program, prefer=kit.rule(prefer))
    with pytest.warns(kit.SlowRuleWarning, match=r"(?s)moves a second.*In prefer, line \d+"):
        assert wb.simulate(game, games=10).decisions.tolist() == expected


def test_forms_with_players_and_several_cards():
    verbs, setup = kit.Verbs(), wb.deal("crazy_eights").position.setup
    verbs.add("give {first} and {second} to {player} now")
    (move,) = verbs.read(setup, "give 2c and AS to  bo now")
    parts = [(part.text, part.face, part.seat) for part in verbs[0].spell(setup, move)]
    expected = ("give 2 of Clubs", 0, None), ("and Ace of Spades", 51, None), ("to Bo now", None, 1)
    assert parts == list(expected)
    for form in ("play {crad}", "name {option}", "{card} {card}"):
        with pytest.raises(wb.WorkbenchError):
            verbs.add(form)


def command(*words):
    line = [sys.executable, "-m", "workbench", *map(str, words)]
    return subprocess.run(line, capture_output=True, text=True, check=False)


@pytest.mark.slow
def test_the_command_line_runs_a_file_only_when_told_to(tmp_path):
    refused = command("check", SCENARIO)
    assert refused.returncode == 2
    assert "--plugin" in refused.stdout + refused.stderr
    rules, magpie = FOLDER.parent / "house_rules.py", FOLDER.parent / "magpie.yaml"
    assert command("--plugin", SOURCE, "check", SCENARIO, magpie, "--plugin", rules).returncode == 0
    (tmp_path / "bad.py").write_text("\n1 / 0")
    broken = command("--plugin", tmp_path / "bad.py", "check", SCENARIO)
    assert broken.returncode == 2
    assert broken.stderr.endswith("bad.py: line 2: ZeroDivisionError: division by zero\n")
