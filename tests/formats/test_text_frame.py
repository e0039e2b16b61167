"""A notebook shows long sentences whole."""

import workbench as wb

LONG = "Gain 2 red. Then each other player loses 2 tokens of their choice. Then draw 2 cards"


def test_a_decks_text_is_shown_whole_and_as_text_also_after_choosing_columns():
    deck = wb.load_deck("hoarders").change("Research", text=LONG, flavour="<b>$1 or $2</b>")
    shown = deck.to_frame().query("name == 'Research'")[["text", "flavour"]]._repr_html_()
    assert LONG in shown
    assert "&lt;b&gt;$1 or $2" in shown
    assert "mathjax_ignore" in shown


def test_the_log_is_shown_whole():
    name = "Wilhelmina the Third"
    table = wb.deal("pairs", [name, "Bo"])
    table.step("round")
    table.step("round")
    longest = max(table.log().text, key=len)
    assert len(longest) > 50
    assert longest in table.log().query("text == @longest")._repr_html_()
