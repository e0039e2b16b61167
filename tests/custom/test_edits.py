"""After any edit, the lab plays the rules that the table plays."""

import random
import subprocess
import sys
import warnings
from types import ModuleType

import pytest

import workbench as wb
from tests.custom.cells import (
    AWARD,
    EIGHTS,
    IMPORTS,
    MINE,
    Cells,
    agreed_games,
    on_a_table,
    outcomes,
)
from workbench.engine.backend import hooks
from workbench.kit import SlowRuleWarning

pytestmark = pytest.mark.filterwarnings("error::workbench.kit.SlowRuleWarning")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "edit"),
    [
        (AWARD.format("c.rank in {1, 2, 3}"), AWARD.format("c.rank in {13, 14, 15}")),
        (
            "GOOD, BAD = (1, 2, 3, 4, 5), (6,)\n"
            + AWARD.format("(c.rank in GOOD) - (c.rank in BAD)"),
            "GOOD, BAD = (1,), (2, 3, 4, 5, 6)",
        ),
        ("import pkg\n" + AWARD.format("pkg.cfg.SIGN * c.rank"), "pkg.cfg.SIGN = -1"),
        (
            "@award_rule\ndef mine(player):\n    return sum(c.rank for c in player.table[:1])",
            "@award_rule\ndef mine(player):\n    return sum(c.rank for c in player.table[:5])",
        ),
        ("WORTH = np.arange(16)\n" + AWARD.format("WORTH[c.rank]"), "WORTH *= -1"),
    ],
    ids=["set", "two tuples", "package", "slice", "array"],
)
def test_an_edited_award(first, edit, monkeypatch):
    package, settings = ModuleType("pkg"), ModuleType("pkg.cfg")
    package.cfg, settings.SIGN = settings, 1
    monkeypatch.setitem(sys.modules, "pkg", package)
    cells = Cells(IMPORTS, first)
    before = outcomes(wb.simulate("pairs", games=6, rules=MINE))
    cells.run(edit)
    assert agreed_games("pairs", rules=MINE) != before


HOLDERS = [  # a cell that sets a number, and the expression that reads it
    ("N = {n}", "N"),
    ("T = (0, ({n}, 1))", "T[1][0]"),
    ("D = dict(n={n})", "D['n']"),
    ("class E(enum.IntEnum):\n    N = {n}", "E.N.value"),
    ("class C:\n    n = {n}", "C.n"),
    ("def helper(n={n}):\n    return n", "helper()"),
    ("def inner():\n    return {n}\ndef outer():\n    return inner()", "outer()"),
    ("A = np.array([{n}])", "A[0]"),
    ("G = {n}", "globals()['G']"),
]
SCORES = [
    "c.rank * {} % 7",
    "c.rank % {}",
    "c.rank // {}",
    "abs(c.rank - {})",
    "{} ** (c.rank - 8)",
]


@pytest.mark.slow
@pytest.mark.parametrize("blind", [False, True], ids=["fingerprint", "no fingerprint"])
def test_generated_edits(blind, monkeypatch):
    """With a fingerprint that notices no edit at all, the cross-check alone must hold."""
    warnings.simplefilter("ignore", SlowRuleWarning)
    chance, changed = random.Random(blind), 0
    for index, (cell, reading) in enumerate(HOLDERS):
        if blind:
            monkeypatch.setattr(hooks, "fingerprint", lambda *_, key=f"blind {index}": key)
        first, second = chance.sample(range(2, 7), 2)
        score = chance.choice(SCORES).format(reading)
        cells = Cells(IMPORTS, cell.format(n=first), AWARD.format(score))
        before = outcomes(wb.simulate("pairs", games=4, rules=MINE))
        cells.run(cell.format(n=second))
        changed += agreed_games("pairs", games=4, rules=MINE) != before
    assert changed > len(HOLDERS) / 2


def rule_cell(name):
    start = EIGHTS.index(f"@rule\ndef {name}(")
    return EIGHTS[start : EIGHTS.index("\n\n\n", start)]


@pytest.mark.slow
def test_a_game_in_cells():
    cells, register = Cells(EIGHTS), "kit.register(CrazyEights())"
    usual = agreed_games("crazy_eights", players=3)
    assert max(rounds for *_, rounds in usual) > 3

    cells.run(f"ROUND_LIMIT = 3\n{register}")
    assert {rounds for *_, rounds in agreed_games("crazy_eights", players=3)} == {3}

    table = wb.deal("crazy_eights", 3)
    some = set(table.moves())
    cells.run("ROUND_LIMIT = 100\n@rule\ndef fits(state, face):\n    return True")
    assert set(table.moves()) > some
    assert set(agreed_games("crazy_eights", players=3)) == {(0, 13, 5)}  # five cards, and Ann first

    cells.run(rule_cell("fits"))
    cells.run("CrazyEights.measures = (kit.Measure('lead', standing),)\n" + register)
    rows = wb.simulate("crazy_eights", players=3, games=6, facts=["Bo.lead", "Bo.hand"])
    assert outcomes(rows) == usual
    assert list(rows["Bo.lead"]) == list(-rows["Bo.hand"])


@pytest.mark.slow
def test_an_edited_file_is_never_stale_in_a_fresh_process(tmp_path):
    limit = "import enum\nclass Limit(enum.IntEnum):\n    ROUNDS = {}\nROUND_LIMIT = Limit.ROUNDS"
    ending = "import workbench as wb\nprint(wb.simulate('crazy_eights', games=20).rounds.max())"
    for rounds in (2, 3):
        source = EIGHTS.replace("ROUND_LIMIT = 100", limit.format(rounds)) + ending
        (tmp_path / "game.py").write_text(source, "utf-8")
        done = subprocess.run([sys.executable, "game.py"], cwd=tmp_path, capture_output=True)
        assert (done.stdout.strip(), done.stderr) == (str(rounds).encode(), b"")


@pytest.mark.slow
def test_a_game_is_not_opened_once_its_rule_has_changed():
    cells = Cells(IMPORTS, "SIGN = 1", AWARD.format("SIGN * c.rank"))
    games = wb.simulate("pairs", games=3, rules=MINE)
    compared = wb.compare("pairs", MINE, games=50)
    cells.run(AWARD.format("SIGN * c.rank"))
    assert games.open(1).position.state.decisions == games.decisions[1]
    cells.run("SIGN = -1")
    for result in (games, compared):
        with pytest.raises(wb.WorkbenchError, match=r"A rule in Python.*Run the experiment again"):
            result.open(0)


@pytest.mark.slow
def test_a_bot_that_keeps_notes_opens_its_games_until_it_plays_otherwise():
    cells = Cells(
        "notes, PICK = [], 0\ndef bot(view, moves):\n notes.append(1)\n return moves[PICK]"
    )
    games = wb.simulate("pairs", games=2, bots=cells["bot"])
    assert games.open(1).position.state.decisions == games.decisions[1]
    cells.run("PICK = -1")
    with pytest.raises(wb.WorkbenchError, match="A bot makes different moves"):
        games.open(1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cell", "edit"),
    [
        ("D = {'n': 0}\ndef bot(view, moves): return moves[D['n']]", "D['n'] = -1"),
        (
            "from functools import partial\ndef pick(n, view, moves): return moves[n]\n"
            "bot = partial(pick, 0)",
            "bot = partial(pick, -1)",
        ),
        (
            "class Bot:\n n = 0\n def __call__(self, view, moves): return moves[self.n]\n"
            "bot = Bot()",
            "bot.n = -1",
        ),
    ],
    ids=["dict", "partial", "attribute"],
)
def test_a_run_does_not_resume_under_a_changed_bot(cell, edit, tmp_path):
    cells = Cells(cell)
    for games in (1, 2):
        rows = wb.simulate("pairs", games=games, bots=cells["bot"], parquet=tmp_path)
    assert outcomes(rows) == on_a_table("pairs", rows.seed, bots=cells["bot"])
    cells.run(edit)
    with pytest.raises(wb.WorkbenchError, match="differ from this run in their bots"):
        wb.simulate("pairs", games=3, bots=cells["bot"], parquet=tmp_path)


def test_a_run_does_not_resume_under_a_bot_that_cannot_be_fingerprinted(tmp_path):
    cells = Cells("def bot(view, moves): return moves[eval('0')]")
    wb.simulate("pairs", games=1, bots=cells["bot"], parquet=tmp_path)
    with pytest.raises(wb.WorkbenchError, match=r"bots read something.*changed unnoticed"):
        wb.simulate("pairs", games=2, bots=cells["bot"], parquet=tmp_path)
