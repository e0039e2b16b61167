"""Saving a deck into the spreadsheet that it came from."""

import io
import re

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font

import workbench as wb
from tests.formats.decks.samples import counts, loaded, parts, workbook, written, zipped
from tests.formats.decks.test_fuzz import seeded, words

pytestmark = pytest.mark.filterwarnings("ignore:.*(changes what|is still dealt)")

CSV = (
    "My deck; v3\r\n"
    "Name;Type;Qty;Effect;Notes\r\n"
    "# Goals\r\n"
    '"Sun Hoard"; Goal ;4,0;Have 20 yellow;“old”\r\n'
    "\r\n"
    'Café;Action;2;"Draw 2";"a; b"\r\n'
    "Dance;Action;1;Do a dance;\r\n"
    "Total;;7;;"
)
GRID = [
    ["My deck"],
    ["Name", "Type", "Qty", "Effect", "Weight"],
    ["Sun Hoard", "Goal", 4, "Have 20 yellow", "=C3*2"],
    ["Errand", "Action", 2, "Draw 2", 1.5],
    ["Tip", "Action", "=C4", "Draw 1", None],
    ["Total", None, "=SUM(C3:C5)"],
]
SHEET = "xl/worksheets/sheet1.xml"


def designed(adjust=lambda book: None):
    """A workbook with a chart, a second sheet, formats, and formulas with saved results."""

    def decorate(book):
        chart = BarChart()
        chart.add_data(Reference(book.active, 3, 3, 3, 5))
        book.active.add_chart(chart, "H2")
        book.active["D4"].font = book.active["D5"].font = Font(italic=True)
        book.create_sheet("Ideas")["A1"] = "A dragon"
        adjust(book)

    named, results = parts(workbook(GRID, decorate)), iter((b"8", b"2", b"8"))
    named[SHEET] = re.sub(rb"<v ?/>|<v></v>", lambda _: b"<v>%b</v>" % next(results), named[SHEET])
    return zipped(named | {"xl/vbaProject.bin": b"macros"})


def values(path, **options):
    return [list(row) for row in openpyxl.load_workbook(path, **options).worksheets[0].values]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_only_the_changed_cells_of_a_csv_file_are_written(tmp_path, encoding):
    path = written(tmp_path, CSV.encode(encoding))
    deck = wb.load_deck(path, manual=True)
    wb.save_deck(deck.change("Café", name="Bistro", count=3, text="Draw 1"), path)
    assert path.read_bytes() == CSV.replace(
        'Café;Action;2;"Draw 2"', 'Bistro;Action;3;"Draw 1"'
    ).encode(encoding)


def test_cards_and_columns_are_added_and_removed(tmp_path):
    path = written(tmp_path, CSV)
    deck = wb.load_deck(path, manual=True).remove("Café").change("Dance", logic="Draw 1")
    wb.save_deck(deck.add("=Tip", "action", "Draw 1", count=2), path, overwrite=True)
    assert path.read_bytes().decode().split("\r\n") == [
        "My deck; v3",
        "Name;Type;Qty;Effect;Notes;Logic",
        "# Goals",
        '"Sun Hoard"; Goal ;4,0;Have 20 yellow;“old”;',
        "",
        "Dance;Action;1;Do a dance;;Draw 1",
        "Total;;7;;;",
        "'=Tip;Action;2;Draw 1;;",
    ]


def test_a_table_at_the_side_keeps_its_cells(tmp_path):
    text = "Name,Type,Qty,Effect,,Summary,Count\n"
    text += "A,Action,1,Draw 1,,All,3\nB,Action,2,Draw 2,,Goals,0\n"
    path = written(tmp_path, text)
    deck = loaded(path)[0].remove("A").change("B", flavour="Hi")
    wb.save_deck(deck, path)
    assert path.read_text("utf-8").splitlines()[1:] == [
        ",,,,,All,3,,",
        "B,Action,2,Draw 2,,Goals,0,,Hi",
    ]
    assert loaded(path)[0] == deck


def test_a_sheet_without_a_count_keeps_a_row_for_each_copy(tmp_path):
    path = written(tmp_path, "name,kind,text\nA,action,Draw 1\nA,action,Draw 1\nB,action,Draw 2\n")
    deck = wb.load_deck(path).change("A", count=1).change("B", count=2, text="Draw 3")
    wb.save_deck(deck, path)
    assert path.read_text("utf-8") == "name,kind,text\nA,action,Draw 1\n" + "B,action,Draw 3\n" * 2
    with pytest.raises(wb.WorkbenchError, match='no column "count"'):
        wb.save_deck(deck.change("A", count=0), path)


def test_a_letter_is_not_lost_to_the_files_encoding(tmp_path):
    path = written(tmp_path, CSV.encode("cp1252"))
    with pytest.raises(wb.WorkbenchError, match='cp1252, has no "Ж"'):
        wb.save_deck(wb.load_deck(path, manual=True).change("Café", name="Жук"), path)


def test_all_else_in_a_workbook_stays(tmp_path):
    before = designed()
    path = written(tmp_path, before, "cards.xlsx")
    deck = wb.load_deck(path).change("Errand", text="Draw 3", Weight="2.5", flavour="=1+1 <&>")
    wb.save_deck(deck.add("New", "action", "Draw 4", count=5), path)
    after = parts(path.read_bytes())
    assert {name for name, part in parts(before).items() if after[name] != part} <= {
        SHEET,
        "xl/workbook.xml",
    }
    expected = [[*row, *[None] * (6 - len(row))] for row in (*GRID, ["New", "Action", 5, "Draw 4"])]
    expected[1][5], expected[3][3:] = "Flavour", ["Draw 3", 2.5, "=1+1 <&>"]
    assert values(path) == values(path, read_only=True) == expected
    assert values(path, data_only=True)[2][4] == 8
    book = openpyxl.load_workbook(path)
    assert [book.active[cell].font.i for cell in ("D3", "D4", "D7")] == [False, True, True]
    assert (book.active["F4"].data_type, book.calculation.fullCalcOnLoad) == ("s", True)


def test_a_removed_card_leaves_its_formulas(tmp_path):
    path = written(tmp_path, designed(), "cards.xlsx")
    wb.save_deck(wb.load_deck(path).remove("Sun Hoard"), path)
    assert values(path)[2] == [None, None, None, None, "=C3*2"]


def bold_word(book):
    book.active["D4"] = CellRichText("Draw ", TextBlock(InlineFont(b=True), "2"))


@pytest.mark.parametrize(
    ("adjust", "card", "cells", "cause"),
    [
        (lambda book: None, "Tip", {"count": 1}, "the cell C5 holds a formula"),
        (lambda book: book.active.merge_cells("B4:B5"), "Tip", {"kind": "hoarder"}, "B5 is merged"),
        (bold_word, "Errand", {"text": "Draw 3"}, "D4 has words with a format"),
        (lambda book: book.active.protection.enable(), "Errand", {"count": 1}, "is protected"),
    ],
)
def test_what_would_be_lost_is_said_first(tmp_path, adjust, card, cells, cause):
    before = designed(adjust)
    path = written(tmp_path, before, "cards.xlsx")
    with pytest.raises(wb.WorkbenchError, match=f"{cause}.*Nothing was changed"):
        wb.save_deck(wb.load_deck(path).change(card, **cells), path, overwrite=True)
    assert path.read_bytes() == before


def test_a_deck_is_saved_again_but_not_over_anothers_changes(tmp_path):
    path = written(tmp_path, designed(), "cards.xlsx")
    mine, theirs = wb.load_deck(path), wb.load_deck(path)
    for count in (3, 4):
        wb.save_deck(mine.change("Errand", count=count), path)
    with pytest.raises(wb.WorkbenchError, match="its cards have changed"):
        wb.save_deck(theirs.change("Sun Hoard", count=1), path, overwrite=True)
    assert counts(wb.load_deck(path)) == {"Sun Hoard": 4, "Errand": 4, "Tip": 2}


def test_a_frame_is_saved_into_its_sheet_without_marks_for_unread_cards(tmp_path):
    path = written(tmp_path, CSV)
    frame = wb.load_deck(path, manual=True).to_frame().drop(columns="Notes")
    frame.loc[2, "count"] = 5
    with pytest.warns(UserWarning, match="keeps the order of its rows"):
        wb.save_deck(frame.sort_values("name"), path)
    assert path.read_bytes().decode() == CSV.replace("Dance;Action;1", "Dance;Action;5")


def test_a_named_sheet_is_written_and_no_other(tmp_path):
    data = workbook(GRID[1:2] + GRID[3:4], lambda book: book.copy_worksheet(book.active))
    path = written(tmp_path, data, "cards.xlsx")
    deck = wb.load_deck(f"{path}#Sheet").change("Errand", count=7)
    with pytest.raises(FileExistsError):
        wb.save_deck(deck, f"{path}#Sheet Copy")
    wb.save_deck(deck, f"{path}#sheet copy", overwrite=True)
    wb.save_deck(deck, tmp_path / "new.xlsx#Mine")
    assert [sheet["C2"].value for sheet in openpyxl.load_workbook(path)] == [2, 7]
    assert wb.load_deck(tmp_path / "new.xlsx#Mine") == deck


def test_xml_with_prefixes_and_without_references_is_patched(tmp_path):
    named = parts(workbook(GRID[1:2] + GRID[3:4]))
    xml = re.sub(rb' r="\w+"', b"", named[SHEET]).replace(b"xmlns=", b"xmlns:x=")
    path = written(tmp_path, zipped(named | {SHEET: re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml)}))
    wb.save_deck(wb.load_deck(path).change("Errand", count=3).add("B", "action", "Draw 1"), path)
    assert values(io.BytesIO(path.read_bytes()))[1:] == [
        ["Errand", "Action", 3, "Draw 2", 1.5],
        ["B", "Action", 1, "Draw 1", None],
    ]


@pytest.mark.slow
@settings(seeded, max_examples=15)
@given(st.lists(words | st.just("two\nlines"), min_size=2, max_size=2))
def test_any_note_is_read_back_from_the_patched_file(tmp_path, notes):
    for data in (
        CSV,
        workbook([["Name", "Type", "Effect", "Notes"], ["Café", "Action", "Draw 2"]]),
    ):
        path = written(tmp_path, data)
        deck = wb.load_deck(path, manual=True)
        for note in notes:
            deck = deck.change("Café", Notes=note)
            wb.save_deck(deck, path)
        assert wb.load_deck(path, manual=True) == deck


def test_a_shared_text_changes_in_one_cell_only_unless_it_has_formats(tmp_path):
    """Excel keeps each text once, in a part of its own."""
    named = parts(
        workbook([GRID[1], GRID[3], ["Tip", "Action", 1, "Draw 2"], ["Fee", "Action", 1, "x"]])
    )
    for index, text in enumerate((b"Draw 2", b"x")):
        named[SHEET] = named[SHEET].replace(
            b'"inlineStr"><is><t>%b</t></is>' % text, b'"s"><v>%d</v>' % index
        )
    kind = b"application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = b'<Override PartName="/xl/texts.xml" ContentType="%b"/><Override' % kind
    named["[Content_Types].xml"] = named["[Content_Types].xml"].replace(b"<Override", listed, 1)
    named["xl/texts.xml"] = (
        b'<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><si><t>Draw 2</t>'
        b"</si><si><r><t>Dr</t></r><r><rPr><b/></rPr><t>aw 1</t></r></si></sst>"
    )
    path = written(tmp_path, zipped(named), "cards.xlsx")
    deck = wb.load_deck(path).change("Tip", text="Draw 3")
    wb.save_deck(deck, path)
    assert [card.text for card in wb.load_deck(path)] == ["Draw 2", "Draw 3", "Draw 1"]
    with pytest.raises(wb.WorkbenchError, match="D4 has words with a format"):
        wb.save_deck(deck.change("Fee", text="Draw 4"), path)


def test_copies_keep_their_own_cells_when_a_smaller_count_is_saved_twice(tmp_path):
    path = tmp_path / "cards.csv"
    rows = [f"Payday,action,Gain 2 red,{serial}" for serial in ("P1", "P2", "P3")]
    path.write_text("\n".join(["name,kind,text,Serial", *rows]))
    deck = wb.load_deck(path).change("Payday", count=2)
    for serials in (["P1", "P2"], ["P1", "P2; P3"], ["P1", "P2; P3"]):
        wb.save_deck(deck, path)
        assert [line.split(",")[3] for line in path.read_text().splitlines()[1:]] == serials
