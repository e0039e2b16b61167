from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import workbench as wb

SCENARIOS = Path(__file__).parents[2] / "scenarios"
TABLES = {name: wb.load(SCENARIOS / f"{name}-midgame.yaml") for name in ("pairs", "hoarders")}


def test_a_refusal_names_the_rule_and_the_nearest_moves():
    with pytest.raises(wb.IllegalMove, match=r"\(P11\).*Nearest legal moves: discard") as caught:
        TABLES["pairs"].play("discard 9K")
    assert set(caught.value.nearest) <= set(TABLES["pairs"].moves())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("paly Crone", '"play"'),
        ("play Crane", '"Crone"'),
        ("play Wheel", "with CARD"),
        ("", "Cannot read"),
        ("x" * 5000, "at most"),
    ],
    ids=lambda value: value[:20],
)
def test_unreadable_text_is_told_apart(text, message):
    with pytest.raises(wb.UnreadableMove, match=message):
        TABLES["pairs"].play(text)


@pytest.mark.slow
@pytest.mark.parametrize("game", TABLES)
@settings(max_examples=200)
@given(data=st.data())
def test_mangled_text_is_a_legal_move_or_a_move_error(game, data):
    position = TABLES[game].position
    moves = position.moves()
    words = data.draw(st.sampled_from(moves)).split()
    others = st.sampled_from(" ".join(moves).split()) | st.text(max_size=3) | st.integers().map(str)
    for _ in range(data.draw(st.integers(1, 3))):
        start = data.draw(st.integers(0, len(words)))
        words[start : start + data.draw(st.integers(0, 2))] = data.draw(
            st.lists(others, max_size=2)
        )
    try:
        move = position.read(" ".join(words))
    except wb.MoveError:
        return
    assert move in moves
