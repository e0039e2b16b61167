"""Files as people save them give the clean deck, or a message with the row and the cause."""

import csv
import io
import json
import zipfile

import pandas as pd
import pytest

import workbench as wb
from tests.formats.decks.samples import CELLS, HEADER, ROWS, delimited, refusal, workbook, written
from workbench.cli import main

CLEAN = delimited()
MESSY_GRIDS = {
    "title": [["My deck; v3, with names"], [], HEADER, *CELLS],
    "upper case": [[h.upper() for h in HEADER], *([n, k.title(), *r] for n, k, *r in CELLS)],
    "other order": [row[::-1] for row in (HEADER, *CELLS)],
    "empty rows": [[], HEADER, [""] * 5, CELLS[0], [], [" "], *CELLS[1:], []],
    "extra columns": [["id", *HEADER, "Notes"], *([n, *r, "ok, so"] for n, r in enumerate(CELLS))],
    "empty first column": [["", *row] for row in (HEADER, *CELLS)],
    "3.0": [HEADER, *([n, k, f"{c}.0", *rest] for n, k, c, *rest in CELLS)],
    "3,00": [HEADER, *([n, k, f"{c},00", *rest] for n, k, c, *rest in CELLS)],
    "curly quotes": [HEADER, *([str(cell).replace("'", "’") for cell in row] for row in CELLS)],
    "padding": [[f"\xa0{cell} " for cell in row] for row in (HEADER, *CELLS)],
    "line breaks": [HEADER, *([str(cell).replace(" ", "\n") for cell in row] for row in CELLS)],
    "synonyms": [["Card name", "Type", "Copies", "Effect", "Source (optional)"], *CELLS],
    "own name first": [[*HEADER, "Type"], *([*row, "foil"] for row in CELLS)],
    "total": [HEADER, *CELLS, ["Total", "", 9]],
    "remark": [HEADER, ["# Goals"], *CELLS],
    "second header": [HEADER, CELLS[0], HEADER, *CELLS[1:]],
}
MESSY_FILES = {
    "semicolons": delimited(delimiter=";"),
    "tabs": delimited(delimiter="\t"),
    "bars": delimited(delimiter="|"),
    "sep line": "sep=;\n" + delimited(delimiter=";"),
    "all quoted": delimited(quoting=csv.QUOTE_ALL),
    "spaces after commas": delimited(quoting=csv.QUOTE_ALL).replace('","', '", "'),
    "curly cell quotes": CLEAN.replace(',"', ",“").replace('",', "”,"),
    "stray quote in title": '"Best" deck\n' + CLEAN,
    "code fence": f"```csv\n{CLEAN}```\n",
    "old Mac": CLEAN.replace("\n", "\r"),
    "decomposed": CLEAN.replace("é", "e\u0301"),
    **{
        encoding: CLEAN.replace("\n", "\r\n").replace("'", "’").encode(encoding)
        for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
    },
}


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("write", [delimited, workbook])
@pytest.mark.parametrize("mess", MESSY_GRIDS)
def test_a_messy_sheet_reads_as_the_clean_one(tmp_path, mess, write):
    deck = wb.load_deck(written(tmp_path, write(MESSY_GRIDS[mess])))
    assert [[c.name, c.kind, c.count, " ".join(c.text.split()), c.source] for c in deck] == CELLS


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("mess", MESSY_FILES)
def test_a_messy_file_reads_as_the_clean_one(tmp_path, mess):
    assert wb.load_deck(written(tmp_path, MESSY_FILES[mess])).rows() == ROWS


@pytest.mark.parametrize("document", [ROWS, {"Cards": ROWS}, {"game": "hoarders", "deck": ROWS}])
def test_yaml_is_a_list_or_holds_one(tmp_path, document):
    assert wb.load_deck(written(tmp_path, json.dumps(document), "deck.yaml")).rows() == ROWS


def test_a_dataframe_with_gaps_and_floats_reads_as_the_clean_deck():
    frame = pd.DataFrame([ROWS[0], {}, *ROWS[1:]]).replace("", None)
    assert wb.load_deck(frame).rows() == wb.load_deck(frame.set_index("name")).rows() == ROWS


def named(name, encoding):
    return delimited([HEADER, CELLS[0], [name, "action", 1, "Draw 1", ""]]).encode(encoding)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1252") for name in ("Zoë", "Großmäulig", "Pied à terre", "Ladrão", "5 €")),
        *((name, "cp1250") for name in ("Złodziej", "Książę", "Čaroděj")),
        *((name, "cp1251") for name in ("Вор", "Алхимик", "Сборщик налогов")),
        *((name, "cp1253") for name in ("Κλέφτης", "Δολοφόνος", "Έμπορος")),
    ],
)
def test_a_code_page_is_told_by_its_words(tmp_path, name, encoding):
    assert wb.load_deck(written(tmp_path, named(name, encoding))).cards[1].name == name


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *(("Krčma", "cp1250"), ("Erdő", "cp1250"), ("Hırsız", "cp1254"), ("Goal Б", "cp1251")),
        *(("Café", "mac_roman"), ("Café", "cp850"), ("Вор", "koi8_r"), ("גנב", "cp1255")),
        *(("Вор", "cp866"), ("盗賊", "shift_jis"), ("Μάγος", "cp1253"), ("Купец", "cp1251")),
    ],
)
def test_no_code_page_is_misread_in_silence(tmp_path, recwarn, name, encoding):
    path = written(tmp_path, named(name, encoding))
    try:
        read = wb.load_deck(path).cards[1].name
        said = "".join(str(warning.message) for warning in recwarn)
    except wb.InvalidInput as error:
        read, said = None, str(error)
    assert read == name or ("line 3" in said and "encoding=" in said)
    assert wb.load_deck(path, encoding=encoding).cards[1].name == name


@pytest.mark.parametrize("write", [delimited, workbook])
def test_all_problems_are_listed_with_their_rows(tmp_path, write):
    rows = [
        ["Title"],
        HEADER,
        ["Two\nlines", "goal", 1, "Have 3 red"],
        [],
        ["two lines", "goal", 1, "Have 3 red"],
        ["Half", "actoin", 2.5, "Draw 1"],
        ["", "action", "", "Gain 1 purple"],
        ["7", "action", -1, "Draw 1"],
        ["#REF!", "", 1, "Draw 1"],
    ]
    expected = [
        (5, "row 3 has the same name"),
        *((6, 'not "2.5"'), (6, 'Did you mean "action"')),
        *((7, "name is missing"), (7, "count is empty"), (7, "purple")),
        *((8, "cards at random"), (8, 'not "-1"')),
        *((9, "spreadsheet error"), (9, "kind is missing")),
    ]
    lines = str(refusal(written(tmp_path, write(rows)))).splitlines()
    for line, (row, cause) in zip(lines, expected, strict=True):
        assert f"deck.csv: row {row}: " in line
        assert cause in line


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("name,kind,count,text\n", "no cards"),
        ("A,goal,1,Have 2 red\n", "No header row"),
        ("name,count,text\nA,1,Draw 1\n", 'row 1: The header has no column "kind"'),
        ("name,kind,text,Text\nA,action,Draw 1,Draw 2\n", 'Both "text" and "Text"'),
        ("name,kind,cuont,text\nA,action,3,Draw 1\n", 'If "cuont" gives the copies'),
        ("name,kind,Anzahl,text\nA,action,3,Draw 1\n", 'If "Anzahl" gives the copies'),
        ("name,kind,text\nA,action,Gain 1 red, 2 blue\n", "row 2: A: The row has more cells"),
        ("name,kind,text,source\nA,action,Gain 1 red, 2 blue\n", 'cut off before "2 blue"'),
        ('name,kind,text\n"A,action,Draw 1\nB,action,Draw 1\n', "row 2: A cell opens with a quote"),
        ("name,kind,text\nA\x1b,action,Draw 1\n", "U+001B"),
        (b"\xd0\xcf\x11\xe0" + bytes(99), "plain xlsx"),
        (workbook()[:900], "damaged"),
        (workbook([HEADER, ["A", "action", "=1+1", "Draw 1"]]), "row 2: A: The count is a formula"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_ambiguous_is_refused_with_its_cause(tmp_path, content, message):
    assert message in str(refusal(written(tmp_path, content)))


def test_yaml_problems_have_their_lines(tmp_path):
    text = (
        "- name: A\n  kind: action\n  count: many\n  text: Draw 1\n"
        "- {name: B, kind: action, text: Gain 1 red, 2 blue}\n"
        "- name: C\n  name: D\n  kind: goal\n  text: [Have 1 red]\n"
    )
    error = refusal(written(tmp_path, text, "deck.yaml"))
    assert [problem.line for problem in error.problems] == [3, 5, 7, 9]


def test_problems_of_a_list_lead_to_their_cells_in_a_scenario(tmp_path):
    rows = [ROWS[0], {**ROWS[1], "count": "x"}, "Goal B"]
    assert [problem.path for problem in refusal(rows).problems] == [(1, "count"), (2,)]
    assert str(refusal(rows)).startswith("row 2: Café Señor: The count")
    text = "game: hoarders\nplayers: 2\ndeck:\n- name: A\n  kind: goal\n  text: Have luck\n"
    with pytest.raises(wb.InvalidInput, match="line 6: A: Cannot read"):
        wb.load(written(tmp_path, text, "scenario.yaml"))


def test_the_sheet_with_the_deck_is_found_and_two_need_a_choice(tmp_path):
    def add_notes(book):
        book.create_sheet("Notes", 0).append(["name", "count"])

    def add_copy(book):
        book.copy_worksheet(book.active).delete_rows(2)

    assert wb.load_deck(written(tmp_path, workbook(adjust=add_notes))).rows() == ROWS
    path = written(tmp_path, workbook(adjust=add_copy))
    assert 'sheet="Sheet"' in str(refusal(path))
    assert wb.load_deck(path, sheet="sheet copy").rows() == ROWS[1:]


def repacked(change):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook())) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)), zipfile.ZIP_DEFLATED)
    return file.getvalue()


def test_a_formula_gives_its_saved_result_and_a_wrong_size_hides_nothing(tmp_path):
    data = repacked(lambda xml: xml.replace(b"<v>4<", b"<f>2*2</f><v>4<").replace(b":E4", b":B2"))
    assert wb.load_deck(written(tmp_path, data)).rows() == ROWS


@pytest.mark.slow
def test_limits(tmp_path):
    def card(count, number=0):
        return [f"Card {number}", "action", count, "Draw 1"]

    assert len(wb.load_deck(written(tmp_path, delimited([HEADER, card(500)])))) == 500
    over = [
        ("500 cards", delimited([HEADER, card(500), card(1, 1)])),
        ("500 cards", delimited([HEADER, *(card(0, number) for number in range(100_000))])),
        ("5 MB", CLEAN + "\n" * 5_000_000),
        ("5 MB", repacked(lambda xml: xml + b" " * 1_000_000)),
        ("100,000 rows", workbook(adjust=lambda book: book.active.cell(1_048_576, 16_384, "x"))),
    ]
    for limit, content in over:
        assert f"limit of {limit}" in str(refusal(written(tmp_path, content)))


def test_the_command_lists_the_cards_or_the_problems(tmp_path, capsys):
    assert main(["deck", str(written(tmp_path, CLEAN)), "-o", str(tmp_path / "deck.xlsx")]) == 0
    listed = capsys.readouterr().out
    assert all(row["name"] in listed and row["text"] in listed for row in ROWS)
    assert "9 cards" in listed
    assert "cannot be dealt to 2, 3, 4, 5 or 6 players" in listed
    assert wb.load_deck(tmp_path / "deck.xlsx").rows() == ROWS
    assert main(["deck", str(written(tmp_path, CLEAN.replace(",4,", ",four?,")))]) == 2
    assert "row 2: Goal A: The count" in capsys.readouterr().err
    assert main(["deck", "hoarder"]) == 2
    assert 'Did you mean "hoarders"' in capsys.readouterr().err
