"""The cell that **To notebook** makes: it rebuilds the position, and keeps text and secrets."""

import ast

import pytest

import workbench as wb
from tests.widgets.driver import BenchDriver
from workbench.formats.scenario.position_writer import describe
from workbench.widgets.bench.view import BenchView

pytestmark = pytest.mark.slow

HOSTILE = "'''\"\"\"\\\n!echo x\r%time\u2028') + __import__('os').abort() #" + " and more" * 20


@pytest.fixture
def cell_of(monkeypatch):
    """Call it with a table, and options for its bench, to get what a click sends the browser."""
    sent = []
    monkeypatch.setattr(BenchView, "send", lambda _, message: sent.append(message))

    def clicked(table, **options):
        sent.clear()
        BenchDriver(wb.Bench(table, **options)).press("To notebook")
        return next((message["cell"] for message in sent if "cell" in message), None)

    return clicked


def rebuilt(cell):
    names = {}
    exec(cell["code"], names)
    assert names.keys() == {"__builtins__", "wb", "position"}  # the designer's table is left alone
    return names["position"]


def test_a_young_game_is_a_deal_and_its_moves(cell_of):
    table = wb.deal("pairs", 2, seed=1, rules={"award": "lowest"})
    table.play("draw")
    table.note("A *safe* start.")
    assert cell_of(table)["code"].splitlines() == [
        "import workbench as wb",
        "",
        "position = wb.deal('pairs', ['Ann', 'Bo'], seed=1, rules={'award': 'lowest'})",
        "position.play('draw')",
        "position.note('A *safe* start.')",
        "position",
    ]


@pytest.mark.parametrize(
    ("game", "deck"),
    [("pairs", None), ("hoarders", "hoarders:plain"), ("auction", None), ("partner_hearts", None)],
)
def test_it_rebuilds_any_game_with_the_notes_of_its_line(
    cell_of, auction, partner_hearts, game, deck
):
    table = wb.deal(game, seed=3, deck=deck)
    table.title, table.notes = "A title", "About it."
    table.step()
    table.note("Early.")
    table.run(limit=17)
    table.note("Now.")
    cell = cell_of(table)
    again = rebuilt(cell)
    assert describe(again.position) == describe(table.position)
    assert (again.title, again.node.note) == ("A title", "Now.")
    assert again.notes == "About it.\n\nStep 1: Early."
    assert len(cell["code"].splitlines()) < 100
    assert cell["output"]["text/plain"] == repr(again)


def test_it_follows_edits_triggers_and_the_middle_of_a_move(cell_of):
    table = wb.deal("pairs", 3)
    table.edit.rules(award="lowest")
    table.trigger("Omnihedron", player="Bo")
    for _ in range(3):
        table.undo("event")
    again = rebuilt(cell_of(table))
    assert (repr(again), again.event.text) == (repr(table), table.event.text)
    assert again.rules["award"] == "lowest"


def test_a_position_that_cannot_occur_and_a_game_on_paper_are_rebuilt(cell_of):
    broken, paper = wb.deal("hoarders", 2), wb.record("pairs", 2, rules={"table_size": 2})
    broken.edit.rules(pool=20)
    broken.edit.set("Ann.red", 25)
    paper.answer("9C", "BH", "4K", "2H")
    for table in (broken, paper):
        table.note("Look.")
        again = rebuilt(cell_of(table))
        assert (again.document()["moves"], repr(again)) == (table.document()["moves"], repr(table))
        assert again.node.note == "Look."
    assert broken.problems
    assert cell_of(broken, knowing="Ann") is None


def test_a_deck_is_carried_whole_and_no_text_becomes_code(cell_of, tmp_path):
    name = "x'); 1/0 #\""
    sheet = tmp_path / "cards.csv"
    quoted = name.replace('"', '""')
    rows = f'Win,goal,2,Have 9 red,\n"{quoted}",action,30,Gain 1 red,a.png'
    sheet.write_text(f"name,kind,count,text,art\n{rows}")
    table = wb.deal("hoarders", [name, "Bo"], deck=sheet)
    table.title = table.notes = HOSTILE
    table.run(limit=3)
    table.note(HOSTILE)
    with pytest.warns(UserWarning, match="a.png"):
        cell = cell_of(table)
    sheet.unlink()
    again = rebuilt(cell)
    assert (again.title, again.notes, again.node.note) == (HOSTILE, HOSTILE, table.node.note)
    assert dict(again.facts) == dict(table.facts)
    calls = (n.func for n in ast.walk(ast.parse(cell["code"])) if isinstance(n, ast.Call))
    assert set(map(ast.unparse, calls)) == {"wb.deal", "position.play", "position.note"}


def test_a_players_cell_does_not_depend_on_what_they_have_not_seen(cell_of):
    def cell(hand, seed):
        players = [
            {"name": "Ann", "table": ["2C"], "hand": ["KH"]},
            {"table": ["3C"], "hand": hand},
        ]
        table = wb.load({"game": "pairs", "players": players, "seed": seed, "title": hand[0]})
        table.note(f"Bo holds {hand}")
        return cell_of(table, knowing="Ann")

    assert cell(["9D"], 1) == cell(["4K"], 2)
    assert rebuilt(cell(["9D"], 1)).facts["Ann.hand"] == ["King of Hearts"]


def test_another_front_end_is_offered_the_code_to_copy(cell_of):
    user = BenchDriver(wb.Bench(wb.deal("pairs")))
    user.send("cell.offer_to_copy")
    assert user.page("dialog").findtext(".//pre") == cell_of(user.table)["code"]
