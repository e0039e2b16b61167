"""Which markup stands for a token."""

import pytest

from workbench.render.icons import runs, with_icons

COLOURS = ("red", "blue", "black", "gold")


def spelt(text, colours=COLOURS):
    return "".join(f"<{c}>" if c else run for run, c in runs(with_icons(text, colours), colours))


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Gain {R}{r}.", "Gain <red><red>."),
        ("[Blue] or {gold} or :red: or [G]", "<blue> or <gold> or <red> or <gold>"),
        ("2🔴🟦 ⚫\ufe0f💙", "2<red><blue> <black><blue>"),
        ("\ufdd0", "\ufffd"),
    ],
)
def test_markup_and_emoji_become_tokens(text, shown):
    assert spelt(text) == shown


@pytest.mark.parametrize("text", ["{B}", "{X} [green] 🟢", "2 red", "{R", "❤\ufe0f ♥ ◆ 🎲"])
def test_what_is_not_plainly_a_token_of_this_game_stays_as_typed(text):
    assert spelt(text) == text


def test_a_game_without_tokens_has_no_icons():
    assert spelt("{R} 🔴", ()) == "{R} 🔴"
