"""Logic, costs, further abilities, flavour, art and all other columns, and manual cards."""

import pickle

import openpyxl
import pytest

import workbench as wb
from tests.formats.decks.samples import counts, loaded, refusal, workbook, written
from workbench.cli import main

MINE = """Id,Name,Type,Qty,Rules,Logic,Flavor text,Artist,Image,Notes
,Errand,Action,2,Draw 2,,Run!,,art/errand.png,
b,Jam,Hoarder,3,"Granny makes jam.

It is lovely.",Gain 2 red,,Kim,,"“sweet”"
c,Song,Action,1,Sing a song,Manual,,,,
d,Dance,Action,1,Do a dance,,,,,
e,Hop,Action,0,Hop about,,,,,
"""
HEAD = "Name,Type,Qty,Effect"


@pytest.fixture
def mine(tmp_path):
    return written(tmp_path, MINE)


@pytest.fixture
def deck(mine):
    return wb.load_deck(mine, manual=True)


def test_each_cell_reaches_its_card(deck, tmp_path):
    errand, jam = deck["Errand"], deck["Jam"]
    assert (errand.flavour, errand.art, errand.extras) == ("Run!", "art/errand.png", {})
    assert (jam.text, jam.logic) == ("Granny makes jam.\n\nIt is lovely.", "Gain 2 red")
    assert jam.extras == {"Id": "b", "Artist": "Kim", "Notes": "“sweet”"}
    assert [card.simulated for card in deck] == [True, True, False, False, False]
    assert (list(deck.unread), deck.folder) == (["Dance", "Hop"], tmp_path)


def test_without_manual_the_refusal_counts_the_cards_and_says_what_to_do(mine):
    error = refusal(mine)
    assert [problem.line for problem in error.problems] == [5]
    assert all(words in str(error) for words in ("Read 2 of 3 cards", '"logic"', "manual=True"))
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


def test_manual_excuses_nothing_but_what_a_card_does(tmp_path):
    error = refusal(written(tmp_path, f"{HEAD}\nA,Event,1,Sing\nB,Action,x,Sing"), manual=True)
    assert [problem.line for problem in error.problems] == [2, 3]


@pytest.mark.parametrize("row", ["B,Event,0,Draw 1", "A,Action,0,Draw 3", ",,0,An idea"])
def test_a_faulty_row_with_a_count_of_0_is_left_out(tmp_path, row):
    deck, said = loaded(written(tmp_path, f"{HEAD}\n{row}\nA,Action,2,Draw 1"))
    assert counts(deck) == {"A": 2}
    assert "row 2: " in said


def test_an_unread_card_is_read_again_when_it_changes(deck):
    assert deck.change("Dance", text="Draw 1")["Dance"].simulated
    assert deck.change("Dance", logic="Draw 1")["Dance"].simulated
    assert not deck.change("Dance", name="Jig", count=4)["Jig"].simulated
    for card, cells in [("Hop", {"count": 1}), ("Dance", {"logic": "Jig"}), ("Jam", {"logic": ""})]:
        with pytest.raises(wb.InvalidInput, match=card):
            deck.change(card, **cells)


def test_a_new_text_does_not_outrank_the_logic_in_silence(deck):
    with pytest.warns(UserWarning, match="Jam still does what its logic says: Gain 2 red"):
        deck.change("Jam", text="Gain 9 red")


@pytest.mark.filterwarnings("error")
def test_a_new_cost_applies_beside_the_logic_without_a_warning(deck):
    assert "7 blue" in deck.change("Jam", cost="7 blue")["Jam"].reads_as


def test_a_new_cost_is_warned_of_if_the_logic_states_a_cost(deck):
    priced = deck.change("Jam", logic="Cost: 2 red. Gain 2 red")
    with pytest.warns(UserWarning, match="Jam still does what its logic says: Cost: 2 red"):
        priced.change("Jam", cost="5 blue")


def test_a_cost_without_a_saved_result_is_not_free_beside_logic(tmp_path):
    rows = [["name", "kind", "text", "cost", "logic"], ["Jam", "action", "Jam", "=A9", "Draw 1"]]
    error = refusal(written(tmp_path, workbook(rows), "deck.xlsx"))
    assert "The cost is a formula with no saved result" in str(error)


def test_a_cost_without_a_saved_result_outlasts_an_edit_and_keeps_its_formula(tmp_path):
    rows = [
        ["name", "kind", "text", "cost"],
        ["Jam", "action", "Draw 1", "=A9"],
        ["Bee", "action", "Draw 2"],
    ]
    path = written(tmp_path, workbook(rows), "deck.xlsx")
    deck = wb.load_deck(path, manual=True).change("Bee", text="Draw 3")
    assert not deck["Jam"].simulated
    wb.save_deck(deck, path)
    assert openpyxl.load_workbook(path).active["D2"].value == "=A9"


def test_any_column_is_changed_by_keyword(deck):
    jam = deck.add("Bee", "hoarder", "Gain 1 red", ability_2="Draw 1", Artist="Jo")["Bee"]
    assert (jam.abilities, jam.extras) == (("Draw 1",), {"Artist": "Jo"})


def test_a_frame_shows_the_reading_and_loads_back(deck):
    frame = deck.to_frame()
    assert list(frame.columns[-5:]) == ["Id", "Artist", "Notes", "simulated", "reads_as"]
    assert list(frame["simulated"]) == [True, True, False, False, False]
    back, said = loaded(frame)
    assert (back, back.folder, list(back.unread)[:1], said) == (deck, deck.folder, ["Dance"], "")
    frame.loc[frame["name"] == "Dance", "text"] = "Draw 1"
    assert wb.load_deck(frame)["Dance"].simulated


@pytest.mark.parametrize("ending", ["csv", "tsv", "xlsx", "yaml"])
def test_all_columns_travel_to_another_file(deck, tmp_path, ending):
    wb.save_deck(deck, tmp_path / f"new.{ending}")
    saved = wb.load_deck(tmp_path / f"new.{ending}")
    assert saved == deck
    assert saved.other_columns == ("Id", "Artist", "Notes")


def test_an_unused_column_is_not_taken_for_a_known_one_later(tmp_path):
    deck = wb.load_deck(written(tmp_path, f"{HEAD},Art,Image,N,N\nA,Action,1,Draw 1,,x.png,a,b"))
    assert wb.load_deck(deck.rows()) == deck
    assert (deck["A"].art, list(deck["A"].extras.values())) == ("", ["x.png", "a", "b"])


def test_a_scenario_holds_the_cells_and_needs_format_2_only_for_rules(tmp_path):
    pretty = wb.load_deck("hoarders").change("Oracle", flavour="I see.", art="oracle.png")
    for deck, version in ((pretty, 1), (pretty.change("Oracle", logic="manual"), 2)):
        path = tmp_path / f"{version}.yaml"
        wb.deal("hoarders", 2, deck=deck).save(path)
        back = wb.load(path).position.setup.deck
        assert f"format: {version}" in path.read_text("utf-8")
        assert (back, back.folder) == (deck, tmp_path)


def test_a_scenario_may_take_a_file_with_manual_cards(tmp_path):
    wb.save_deck("hoarders", tmp_path / "deck.csv")
    written(tmp_path, (tmp_path / "deck.csv").read_bytes() + b"Dance,action,1,Do a dance,")
    start = "game: hoarders\nplayers: 2\ndeck: "
    with pytest.raises(wb.InvalidInput, match=r"deck: \{file: deck.csv, manual: true\}"):
        wb.load(written(tmp_path, start + "deck.csv", "s.yaml"))
    table = wb.load(written(tmp_path, start + "{file: deck.csv, manual: true}", "s.yaml"))
    assert not table.position.setup.deck["Dance"].simulated


@pytest.mark.parametrize(
    "header",
    ["Effect,Effect 2", "Ability 1,Ability 2", "Effect (1),Effect (2)", "Text,Second ability"],
)
def test_further_abilities_are_found(tmp_path, header):
    deck, _ = loaded(written(tmp_path, f"Name,Type,{header}\nA,Hoarder,Gain 1 red,Draw 1"))
    assert (deck["A"].text, deck["A"].abilities) == ("Gain 1 red", ("Draw 1",))


@pytest.mark.parametrize("heading", ["Cost", "Effect 2", "Logic"])
def test_a_sheet_whose_texts_read_loads_though_a_further_column_does_not(tmp_path, heading):
    rows = f"{HEAD},{heading}\nA,Hoarder,1,Draw 1,Sing a song\nB,Hoarder,1,Draw 1,-"
    deck, said = loaded(written(tmp_path, rows))
    assert [card.simulated for card in deck] == [False, True]
    assert f'With the column "{heading}", A cannot be read, and will be manual' in said


@pytest.mark.parametrize(
    ("heading", "cell"),
    [("Cost", "$1.50"), ("Cost (red)", "2"), ("Passive", "Sing"), ("When tapped", "Gain 1 red")],
)
def test_a_column_that_looks_like_rules_and_is_not_read_is_warned_of(tmp_path, heading, cell):
    deck, said = loaded(written(tmp_path, f"{HEAD},{heading}\nA,Action,1,Draw 1,{cell}"))
    assert (deck["A"].simulated, deck["A"].cost, [*deck["A"].extras.values()]) == (True, "", [cell])
    assert f'The column "{heading}" looks like rules' in said


def test_notes_are_not_warned_of_and_no_cell_of_theirs_is_a_fault(tmp_path):
    rows = f"{HEAD},Rules notes,Flavour\nA,Action,1,Draw 1,Draw 2\x07,{'la ' * 999}"
    deck, said = loaded(written(tmp_path, rows))
    assert (deck["A"].extras, said) == ({"Rules notes": "Draw 2"}, "")


def test_the_command_shows_the_columns_and_the_manual_cards(mine, capsys):
    assert main(["deck", str(mine)]) == 2
    assert "--manual" in capsys.readouterr().err
    assert main(["deck", str(mine), "--manual"]) == 0
    shown = capsys.readouterr().out
    assert "Do a dance\n    manual: " in shown
    assert "Rules (as text), Logic, Flavor text (as flavour) and Image (as art)." in shown
    assert 'Ignored: "Id", "Artist" and "Notes".' in shown
    assert "2 of these are manual" in shown


@pytest.mark.parametrize(
    ("heading", "text", "cell", "cause"),
    [
        ("Effect 2", "Gain 1 red", "Draw 1", 'The column "Effect 2" changes'),
        ("Logic", "Gain 5 red", "Gain 1 red | Draw 1", 'The column "Logic" changes'),
        ("Notes", '"Gain 1 red.\nDraw 1"', "", 'The line breaks in "Effect" change'),
    ],
)
def test_what_changes_a_card_whose_text_reads_is_warned_of(tmp_path, heading, text, cell, cause):
    rows = f"{HEAD},{heading}\nA,Hoarder,1,{text},{cell}\nB,Hoarder,1,Gain 1 red | Draw 1,"
    deck, said = loaded(written(tmp_path, rows))
    assert deck["A"].reads_as.replace(".", "") == deck["B"].reads_as.replace(".", "") != ""
    assert said.endswith(f"deck.csv: {cause} what A does.")
