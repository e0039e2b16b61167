"""What is printed, read back from the PDF."""

import shutil
import subprocess
from collections import Counter
from itertools import pairwise

import pypdf
import pytest
from PIL import Image, ImageStat

import workbench as wb
from tests.books import book_of
from workbench.cli import main
from workbench.engine.model.registry import find_game
from workbench.output.printing.faces import _pips

MM = 72 / 25.4
PLAIN = {"name": "Windfall", "kind": "action", "text": "Gain 2 of one colour"}


@pytest.fixture
def printed(tmp_path):
    def pages(source, **options):
        return pypdf.PdfReader(wb.print_cards(source, tmp_path / "out.pdf", **options).path).pages

    return pages


def words(*pages):
    return " ".join(" ".join(page.extract_text() for page in pages).split())


def runs(page):
    """Each line of text, with its place in millimetres from the bottom left, its font and size."""
    found = []

    def visit(text, _, matrix, font, size):
        if text.strip():
            found.append((text.strip(), matrix[4] / MM, matrix[5] / MM, font["/BaseFont"], size))

    page.extract_text(visitor_text=visit)
    return found


@pytest.mark.slow
@pytest.mark.parametrize(("paper", "size"), [("A4", (297, 210)), ("letter", (279.4, 215.9))])
def test_the_72_cards_fill_9_pages_of_vectors(printed, paper, size):
    pages = printed("hoarders", paper=paper)
    assert len(pages) == 9
    assert [float(side) / MM for side in pages[0].mediabox[2:]] == pytest.approx(size, abs=0.1)
    assert not any(page.images for page in pages)
    assert all("stand-in" in words(page) and "Faustino" in words(page) for page in pages)
    text = words(*pages)
    for card in wb.load_deck("hoarders"):
        assert text.count(f"{card.name} {card.text.replace(' | ', ' ')}") == card.count


@pytest.mark.slow
def test_cut_marks_are_a_poker_card_apart(printed):
    operations = printed([PLAIN])[0].get_contents().operations
    strokes = (to for (to, op), (_, then) in pairwise(operations) if (op, then) == (b"l", b"S"))
    ends = [(round(x / MM, 1), round(y / MM, 1)) for x, y in strokes]
    left, bottom = (297 - 4 * 63) / 2, (210 - 2 * 88) / 2
    assert {x for x, y in ends if y == bottom - 6} == {left + 63 * n for n in range(5)}
    assert {y for x, y in ends if x == left - 6} == {bottom + 88 * n for n in range(3)}


@pytest.mark.slow
def test_only_anytime_abilities_are_in_italics(printed):
    (page,) = printed([wb.load_deck("hoarders").change("Alchemist", count=1)["Alchemist"]])
    italic = " ".join(text for text, _, _, font, _ in runs(page) if "Italic" in font)
    assert " ".join(italic.split()) == "Anytime, Remove this card: Remove a restriction"


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs Poppler to render the page")
def test_permanent_cards_are_coloured_and_low_ink_saves_most_of_it(tmp_path):
    def picture(**options):
        rows = [{"name": "Miner", "kind": "hoarder", "text": "Gain 1 red"}, PLAIN]
        path = wb.print_cards(rows, tmp_path / "out.pdf", **options).path
        subprocess.run(["pdftoppm", "-r", "50.8", "-singlefile", path, path], check=True)
        with Image.open(f"{path}.ppm") as image:
            return image.crop((46, 36, 296, 208))  # the two cards, at two dots a millimetre

    def ink(image):
        return 255 - ImageStat.Stat(image.convert("L")).mean[0]

    full = picture()
    band = full.getpixel((14, 16))
    assert max(band) - min(band) > 60
    assert full.getpixel((14 + 126, 16)) == (255, 255, 255)
    assert ink(picture(low_ink=True)) < ink(full) / 2


@pytest.mark.slow
def test_pairs_prints_each_card_under_its_switches(printed):
    text = words(*printed("pairs", rules={"colours": "black_green", "ranks": 4, "specials": 2}))
    assert text.count(" of Acorns") == 4
    assert "Hearts" not in text
    assert text.count("Omnihedron") == 2


@pytest.mark.parametrize("rank", range(2, 13))
def test_a_number_card_has_that_many_pips(rank):
    assert len(set(_pips(rank))) == rank


def test_backs_lie_behind_their_cards(printed):
    front, back = printed([PLAIN], backs=True)
    name = next(run for run in runs(front) if run[0] == "Windfall")
    title = next(run for run in runs(back) if run[0].startswith("HOARDERS"))
    assert 22.5 < name[1] < 22.5 + 63
    assert 22.5 < 297 - title[1] < 22.5 + 63
    assert min(name[2], title[2]) > 105


@pytest.mark.slow
def test_blanks_and_tokens_print_without_cards(printed):
    blank, *tokens = printed("hoarders", cards=False, blanks=True, tokens=True, rules={"pool": 40})
    assert words(blank).count("restriction") == 8
    counts = Counter(words(*tokens).split())
    assert [counts[colour] for colour in ("yellow", "blue", "red")] == [40, 40, 40]


@pytest.mark.slow
def test_only_what_changed_is_printed_and_what_to_take_out_is_said(tmp_path):
    old = wb.load_deck("hoarders")
    new = old.change("Research", text="Draw 3").change("Windfall", count=5).remove("Masquerade")
    new = new.change("Pardon", count=3).change("Oracle", source="mine")
    printout = wb.print_cards(new, tmp_path / "new.pdf", changed_since=old)
    text = words(*pypdf.PdfReader(printout.path).pages)
    assert (printout.cards, text.count("Research Draw 3"), text.count("Windfall")) == (3, 2, 1)
    assert printout.obsolete == {"Research": 2, "Masquerade": 1, "Pardon": 2}
    with pytest.raises(wb.WorkbenchError, match="No card is new or changed"):
        wb.print_cards(old, tmp_path / "none.pdf", changed_since="hoarders")


@pytest.mark.slow
def test_cards_that_a_switch_changes_are_printed_again(tmp_path, capsys):
    file = tmp_path / "goals.pdf"
    command = ["print", "hoarders", "-o", str(file), "--changed-since", "hoarders"]
    assert main([*command, "--rule", "goal_tokens=15"]) == 0
    assert "12 cards" in capsys.readouterr().out  # four each of Goals A, B and C
    assert words(*pypdf.PdfReader(file).pages).count("Have 15") == 12
    assert main([*command, "--earlier-rule", "goal_tokens=15"]) == 0
    assert words(*pypdf.PdfReader(file).pages).count("Have 20") == 12
    assert main([*command, "--rule", "goal_tokens=15", "--earlier-rule", "goal_tokens=15"]) == 2
    assert "No card is new or changed" in capsys.readouterr().err


@pytest.mark.slow
def test_an_earlier_table_brings_its_switches(tmp_path):
    earlier = wb.deal("hoarders", rules={"goal_tokens": 15})
    printout = wb.print_cards("hoarders", tmp_path / "a.pdf", changed_since=earlier)
    assert printout.obsolete == {"Goal A": 4, "Goal B": 4, "Goal C": 4}
    with pytest.raises(wb.WorkbenchError, match="are of Hoarders, not Pairs"):
        wb.print_cards("pairs", tmp_path / "a.pdf", changed_since=earlier)
    with pytest.raises(wb.WorkbenchError, match="need an earlier deck"):
        wb.print_cards("pairs", tmp_path / "a.pdf", earlier_rules={"ranks": 12})


@pytest.mark.slow
def test_a_fixed_deck_prints_the_cards_that_a_switch_adds(tmp_path):
    options = {"rules": {"ranks": 13}, "changed_since": "pairs", "earlier_rules": {"ranks": 12}}
    assert wb.print_cards("pairs", tmp_path / "a.pdf", **options).cards == 4  # one of each suit


@pytest.mark.slow
@pytest.mark.parametrize("name", ["hoarders", "pairs"])
def test_the_summary_fits_a_page_and_states_only_the_chosen_variant(printed, name):
    game = find_game(name)
    rules = {s.name: value for s in game.switches for value in s.samples()[1:2]}
    (page,) = printed(name, cards=False, summary=True, rules=rules, paper="Letter")
    text = words(page)
    assert game.credit in text
    chosen, usual = (list(book_of(name, each).passages()) for each in (rules, {}))
    ids = {rule.id for rule in game.rules}
    assert ids & set(text.split()) == {rule for passage in chosen for rule in passage.rules}
    prose = " ".join(word for word in text.split() if word not in ids)
    assert [passage for passage in chosen if passage.text not in prose] == []
    assert [passage for passage in usual if passage.text in prose and passage not in chosen] == []
    assert "A † follows what is wholly or partly not the author's" in text
    assert min(y for _, _, y, _, _ in runs(page)) > 10


@pytest.mark.slow
def test_a_table_prints_under_its_own_switches(printed):
    table = wb.deal("hoarders", 3, rules={"goal_tokens": 12, "holding": True})
    text = words(*printed(table, summary=True))
    assert "Goal A Have 12 yellow" in text
    assert "Deal 5 cards" in text
    assert "7 cards" not in text


def test_accents_greek_cyrillic_and_markup_print_as_typed(printed):
    names = ["Zoë Łódź Şah", "Ἀλχημιστής", "Алхімік Ёж", "**a** <b> (c\\) {nb}"]
    text = words(*printed([{**PLAIN, "name": name, "source": name[:6]} for name in names]))
    assert all(name in text for name in names)


@pytest.mark.slow
def test_long_text_shrinks_and_stays_on_its_card(printed):
    ability = "Each other player loses 1 red for each hoarder you have. Draw 1 card from the deck"
    card = {"name": "The Most Honourable Collector of Other People's Things", "kind": "hoarder"}
    (page,) = printed([{**card, "text": " | ".join([ability] * 4)}])
    assert words(page).count(ability) == 4
    on_card = [run for run in runs(page) if run[2] > 17]
    assert all(25.5 < x < 82.5 and 108 < y < 190 for _, x, y, _, _ in on_card)


def test_all_that_cannot_be_printed_is_reported_and_nothing_is_written(tmp_path):
    names = ["Ninja 忍", "W" * 40]
    rows = [{**PLAIN, "name": name} for name in names]
    with pytest.raises(wb.InvalidInput) as caught:
        wb.print_cards(rows, tmp_path / "out.pdf")
    lacking, long = caught.value.problems
    assert 'Ninja 忍: The font lacks "忍" (U+5FCD' in str(lacking)
    assert "does not fit" in str(long)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("pairs --tokens", "Pairs has no tokens"),
        ("hoarders --paper A5", "Unknown paper"),
        ("hoarders --rule pol=3", 'Did you mean "pool"'),
        ("hoarders --rule pool", "KEY=VALUE"),
        ("hoarders --tokens --rule pool=9999", "over the limit"),
        ("hoarders --blanks 1000", "from 0 to 20"),
        ("hoarders --no-cards", "nothing to print"),
        ("hoarders -o deck.csv", "must end in .pdf"),
        ("missing.csv", "cannot be read"),
    ],
)
def test_the_command_explains_a_mistake(tmp_path, monkeypatch, capsys, arguments, message):
    monkeypatch.chdir(tmp_path)
    assert main(["print", "-o", "out.pdf", *arguments.split()]) == 2
    assert message in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_the_command_prints_a_deck_file_with_every_extra(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    wb.save_deck([PLAIN], "deck.csv")
    extras = ["--blanks", "--backs", "--tokens", "--summary", "--low-ink", "--encoding", "utf-8"]
    assert main(["print", "deck.csv", "-o", "out.pdf", *extras]) == 0
    assert capsys.readouterr() == ("out.pdf: 1 card on 7 pages.\n", "")


@pytest.mark.slow
def test_a_spreadsheet_decks_values_are_printed(printed, auction):
    *sheets, summary = printed("auction", summary=True)
    text = words(*sheets)
    assert text.count("Obvious Forgery school: portrait · points: -2 reserve: 0 The paint") == 2
    assert text.count("points:") == 14
    assert all(rule.text in words(summary) for rule in auction.rules)


@pytest.mark.slow
def test_a_playing_card_shows_only_its_printed_values(printed, partner_hearts):
    *sheets, summary = printed("partner_hearts", summary=True)
    values = Counter(text for page in sheets for text, *_ in runs(page) if ":" in text)
    assert values == {"points: 0": 38, "points: -1": 13, "points: -13": 1}
    assert "The deck has 52 cards." in words(summary)


def test_a_card_whose_value_changed_is_printed_again(tmp_path, auction):
    rows = [row | {"points": 5} if "Queen" in row["name"] else row for row in auction.deck.rows()]
    result = wb.print_cards("auction", tmp_path / "new.pdf", deck=rows, changed_since="auction")
    assert (result.cards, result.obsolete) == (1, {"The Old Queen": 1})


@pytest.mark.parametrize(
    ("school", "cause"), [("風景", "font lacks"), ("long " * 20, "values do not fit")]
)
def test_values_that_cannot_be_printed_are_refused(printed, auction, monkeypatch, school, cause):
    monkeypatch.setitem(auction.deck.cards[0].values, "school", school)
    with pytest.raises(wb.InvalidInput, match=f"Harbour at Dusk: The {cause}"):
        printed("auction")
