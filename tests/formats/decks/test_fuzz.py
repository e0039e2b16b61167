"""Any input gives a deck or a clear error, and any deck is read back as it was saved."""

import io
import random
import warnings
import zipfile

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

import workbench as wb
from tests.formats.decks.samples import HEADER, ROWS, written

ENDINGS = ["csv", "tsv", "xlsx", "yaml"]
SPLINTERS = [bytes([byte]) for byte in b"\",;\t\n\r|:-#=&*[{<>'\\0 \x00\x81\xe8\xff"]
SPLINTERS += ["“".encode(), b"\xef\xbb\xbf", b"9" * 30, b"name", b"!!python/name:os.system "]

seeded = settings(
    derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)


def deck_or_clear_error(source):
    try:
        with warnings.catch_warnings(action="ignore"):
            deck = wb.load_deck(source)
    except wb.InvalidInput as error:
        problems = error.problems
    else:
        assert wb.load_deck(deck.rows()) == deck
        return deck
    assert problems
    assert all(10 < len(str(problem)) < 700 for problem in problems)
    return None


def damaged(data, chance):
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(data) + 1)
        data = data[:at] + chance.choice(SPLINTERS) + data[at + chance.choice((0, 0, 1, 9)) :]
    return data


def damaged_inside(data, chance):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w") as new:
        victim = chance.choice([name for name in old.namelist() if name.startswith("xl/")])
        for name in old.namelist():
            part = old.read(name)
            new.writestr(name, damaged(part, chance) if name == victim else part)
    return file.getvalue()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ending", "damage", "runs"),
    [
        *((ending, damaged, 400) for ending in ("csv", "tsv", "yaml")),
        ("xlsx", damaged_inside, 100),
    ],
)
def test_a_damaged_file_gives_a_deck_or_a_clear_error(tmp_path, ending, damage, runs):
    path, chance = tmp_path / f"deck.{ending}", random.Random(1)
    wb.save_deck(ROWS, path)
    clean = path.read_bytes()
    files = (written(tmp_path, damage(clean, chance), path.name) for _ in range(runs))
    assert {deck_or_clear_error(file) is None for file in files} == {True, False}


@pytest.mark.slow
@seeded
@given(st.binary() | st.text().map(str.encode), st.sampled_from(ENDINGS), st.booleans())
def test_any_bytes_give_a_deck_or_a_clear_error(tmp_path, data, ending, headed):
    header = b"name,kind,count,text\n" if headed else b""
    deck_or_clear_error(written(tmp_path, header + data, f"deck.{ending}"))


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.just("action"),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=3,
)


@pytest.mark.slow
@seeded
@given(st.lists(st.dictionaries(st.sampled_from([*HEADER, 1]), anything) | anything, max_size=3))
def test_any_rows_give_a_deck_or_a_clear_error(rows):
    deck_or_clear_error(rows)


words = st.text("ab1 ,;|:\"'“’=+-@#[{~\\_éΩж`", max_size=9) | st.text(max_size=5)
words |= st.sampled_from(["Total", "name", "# 1", "null", "TRUE", "_x000D_", "1e3", "sep=;"])


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*is still dealt")
@settings(seeded, max_examples=40)
@given(st.lists(st.tuples(words, st.integers(0, 9), words), min_size=1, max_size=3))
def test_any_deck_is_read_back_as_it_was_saved(tmp_path, cards):
    rows = [{**ROWS[1], "name": name, "count": n, "source": source} for name, n, source in cards]
    assume(deck := deck_or_clear_error(rows))
    for ending in ENDINGS:
        wb.save_deck(deck, tmp_path / f"deck.{ending}", overwrite=True)
        assert wb.load_deck(tmp_path / f"deck.{ending}").rows() == deck.rows()
