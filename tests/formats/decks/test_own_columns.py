"""Decks of a game that has columns of its own."""

import pandas as pd
import pytest

import workbench as wb
from tests.formats.decks.samples import delimited, refusal, workbook, written
from tests.kit.games import run_example
from workbench.cli import deck as command
from workbench.cli import make_parser
from workbench.formats.files.yaml_reader import parse

HEADER = ["name", "kind", "count", "text", "school", "points", "reserve"]
CELLS = [
    ["Pears", "lot", 2, "Ripe, and many.", "still life", 3, 1],
    ["Fake", "lot", 1, "", "portrait", -2, ""],
]
VALUES = [
    {"school": "still life", "points": 3, "reserve": 1},
    {"school": "portrait", "points": -2, "reserve": 0},
]
ROWS = [dict(zip(HEADER, cells, strict=True)) for cells in CELLS]
YAML = """
- {name: Pears, kind: lot, count: 2, School: Still Life, points: 3.0, reserve: 1}
- {name: Fake, kind: lot, text: null, school: portrait, points: -2, reserve: ~}
"""


pytestmark = pytest.mark.usefixtures("auction")


def values(deck):
    return [dict(card.values) for card in deck]


def messages(source, **options):
    return " ".join(map(str, refusal(source, **options).problems))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("deck.csv", delimited([HEADER, *CELLS])),
        ("deck.csv", delimited([row[::-1] for row in (HEADER, *CELLS)], delimiter=";")),
        ("deck.tsv", delimited([HEADER, *CELLS], delimiter="\t")),
        ("deck.xlsx", workbook([["Lots"], HEADER, *CELLS, ["Total", None, 3, None, None, 1, 1]])),
        ("deck.yaml", YAML),
        ("deck.csv", "name,school,points,reserve\nPears,still life,3,1\n#1 Fake,portrait,-2,"),
        (
            "deck.csv",
            "name, text, school, points, reserve\nA, Ripe, still life, 3, 1\nB, , portrait, -2, 0",
        ),
    ],
    ids=["csv", "reversed", "tsv", "xlsx", "yaml", "no kind or text", "spaces"],
)
def test_every_reader_finds_the_game_and_its_values(tmp_path, name, content):
    deck = wb.load_deck(written(tmp_path, content, name))
    assert (deck.game, values(deck), deck.cards[1].text) == ("auction", VALUES, "")


def test_lists_and_frames_hold_the_values():
    deck = wb.load_deck(ROWS)
    assert values(deck) == VALUES
    frame = pd.DataFrame(ROWS).assign(reserve=[1, None])
    assert wb.load_deck(frame) == wb.load_deck(deck.to_frame()) == wb.load_deck(deck.cards) == deck
    assert list(deck.to_frame()["points"]) == [3, -2]
    assert ">reserve</th>" in deck._repr_html_()


@pytest.mark.parametrize("ending", ["csv", "tsv", "xlsx", "yaml"])
def test_a_saved_deck_reads_back(tmp_path, ending):
    wb.save_deck(ROWS, tmp_path / f"deck.{ending}")
    assert wb.load_deck(tmp_path / f"deck.{ending}") == wb.load_deck(ROWS)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,kind,school\nA,lot,portrait", 'row 1: The header has no column "points".'),
        ("name,school,points,Points\nA,portrait,1,2", 'Both "points" and "Points" give the points'),
        ("name,count,school,points,Reserve price\nA,1,portrait,1,2", 'no "reserve". If "Reserve'),
        ("name,school,points,number\nA,portrait,1,2", 'no "count". If "number"'),
        ("name,school,points\nA,portrait,#REF!", "row 2: A: The points is the spreadsheet error"),
        ("name,school,points\nA,portrait,", "row 2: A: The points is missing"),
        ("name,school,points\nA,portrait,2.5", 'from -20 to 20, not "2.5"'),
        ("name,school,points\nA,portait,2", 'Did you mean "portrait"'),
        ("name,school,points\n,portrait,2", "row 2: The name is missing"),
        ("name,school,points\nA,portrait,2\nTotal,,2", "row 3: Total: This may be a sum or a card"),
        ("name,school,points,text,notes\nA,portrait,2,Old, and dark", 'cut off before "and dark"'),
    ],
)
def test_a_doubtful_sheet_is_refused(tmp_path, text, message):
    assert message in messages(written(tmp_path, text))


def test_a_bad_value_in_yaml_or_a_workbook_is_placed(tmp_path):
    text = "- name: A\n  school: portrait\n  points: [1]\n"
    text += "- {name: B, text: Old, dark, points: 1, school: portrait}"
    first, second = refusal(written(tmp_path, text, "deck.yaml")).problems
    assert (first.line, first.message) == (3, "A: The points must be plain text. Put it in quotes.")
    assert 'cut off before "dark"' in second.message
    book = workbook([HEADER, [*CELLS[0][:-1], "=1+1"]])
    assert "The reserve is a formula" in messages(written(tmp_path, book, "deck.xlsx"))


def test_a_games_column_outranks_our_synonym(tmp_path):
    sheet = written(tmp_path, "name,type,amount\nA,portrait,5\n")
    run_example(
        "auction",
        ("    school: int\n    points: int", "    type: int\n    amount: int"),
        ('kit.Column("school"', 'kit.Column("type"'),
        ('kit.Column("points"', 'kit.Column("amount"'),
        ('Path(__file__).with_name("lots.csv")', repr(str(sheet))),
    )
    (card,) = wb.load_deck(sheet)
    assert (card.kind, card.count, card.values["type"], card.values["amount"]) == (
        "lot",
        1,
        "portrait",
        5,
    )
    (goal,) = wb.load_deck([{"name": "G", "type": "goal", "amount": 5, "text": "Have 9 red"}])
    assert (goal.kind, goal.count) == ("goal", 5)


def test_cards_are_added_and_changed():
    deck = wb.load_deck(ROWS).add("Hill", "lot", "", school="landscape", points=5, source="mine")
    assert deck["Hill"].values == {"school": "landscape", "points": 5, "reserve": 0}
    assert deck.change("Hill", count=2)["Hill"].source == "mine"
    changed = deck.change("Hill", points=6)["Hill"]
    assert (changed.values["points"], changed.source) == (6, "")
    with pytest.raises(wb.WorkbenchError, match='Did you mean "points"'):
        deck.add("Dale", "lot", "", school="landscape", point=5)
    with pytest.raises(wb.InvalidInput, match="The school is missing"):
        deck.add("Dale", "lot", "", points=5)


def test_a_scenario_keeps_the_values_and_the_rules_read_them():
    deck = wb.load_deck(ROWS).change("Pears", points=17)
    players = [{"coins": 5}, {"coins": 5}]
    table = wb.load({"game": "auction", "players": players, "sale": "Pears", "deck": deck.rows()})
    table = wb.load(parse(table.as_yaml()).data)
    table.play("bid 2")
    table.play("bid 1")
    assert table.facts["Ann.score"] == 17
    table.edit.deck(ROWS)
    rows = table.diff(2).set_index("fact")
    assert "points 17" in rows.loc["deck.Pears", "one"]


def test_a_deck_may_be_too_large_for_the_games_state(tmp_path, capsys):
    rows = [ROWS[0] | {"name": f"Lot {number}"} for number in range(101)]
    with pytest.raises(wb.InvalidInput, match="100"):
        wb.deal("auction", deck=rows)
    wb.save_deck(rows, tmp_path / "deck.csv")
    assert command.run(make_parser().parse_args(["deck", str(tmp_path / "deck.csv")])) == 0
    printed = capsys.readouterr().out
    assert printed.split()[:7] == ["name", "kind", "count", "school", "points", "reserve", "text"]
    assert "cannot be dealt" in printed
