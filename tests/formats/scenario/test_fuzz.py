"""Any file gives a table that works, or a clear error."""

import copy
import runpy
import warnings
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import workbench as wb
from workbench.engine.plugins import custom
from workbench.formats.files.yaml_reader import parse

ROOT = Path(__file__).parents[3]
FILES = [
    *sorted((ROOT / "scenarios").glob("*.yaml")),
    *sorted((ROOT / "tests/samples").rglob("*.yaml")),
]
TEXTS = [text for path in FILES if len(text := path.read_text("utf-8")) < 12_000]
WORDS = sorted(
    {word for text in TEXTS for word in text.translate(str.maketrans("[]{},:", "      ")).split()}
)
KEYS = """ending winner resume to_move pinned counts out rest
    card seen_by lost edit set trigger chance branches reached kept"""
SCALARS = (
    st.none()
    | st.booleans()
    | st.integers(-2, 70)
    | st.floats()
    | st.text(max_size=5)
    | st.sampled_from(WORDS)
)
VALUES = st.recursive(
    SCALARS,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=2)
    ),
    max_leaves=4,
)


@pytest.fixture(autouse=True)
def house_rules(monkeypatch):
    monkeypatch.setattr(custom, "_defined", {})
    runpy.run_path(str(ROOT / "examples" / "house_rules.py"))


def opens_or_explains(source):
    try:
        with warnings.catch_warnings(action="ignore"):
            table = wb.load(source)
    except wb.InvalidInput as error:
        problems = error.problems
    else:
        if not (table.problems or table.facts["ending"] or table.position.unknown):
            table.step()
        with warnings.catch_warnings(action="ignore"):
            assert wb.load(table.document()).facts == table.facts
        return
    assert problems


def containers(value):
    if isinstance(value, dict | list) and value:
        yield value
        for inner in value.values() if isinstance(value, dict) else value:
            yield from containers(inner)


def replace_a_value(holder, data):
    keys = [*holder, *KEYS.split()] if isinstance(holder, dict) else range(len(holder))
    holder[data.draw(st.sampled_from(keys))] = data.draw(VALUES)


@pytest.mark.slow
@settings(max_examples=300)
@given(st.sampled_from([parse(text).data for text in TEXTS]), st.data())
def test_a_document_with_a_value_replaced(document, data):
    document = copy.deepcopy(document)
    holder = data.draw(st.just(document) | st.sampled_from(list(containers(document))))
    replace_a_value(holder, data)
    opens_or_explains(document)


@pytest.mark.slow
@settings(max_examples=50)
@given(st.data())
def test_a_saved_result_with_a_value_replaced(data):
    sample = ROOT / "tests/samples/format-2/pairs-house-rules.yaml"
    document = parse(sample.read_text("utf-8")).data
    holder = data.draw(st.sampled_from(list(containers(document["moves"]))))
    replace_a_value(holder, data)
    opens_or_explains(document)


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz") / "file.yaml"


@pytest.mark.slow
@settings(max_examples=200)
@given(st.sampled_from(TEXTS), st.data())
def test_a_file_with_some_bytes_replaced(scratch, text, data):
    content = bytearray(text.encode())
    start = data.draw(st.integers(0, len(content)))
    junk = st.binary(max_size=3) | st.sampled_from(
        [bytes([sign]) for sign in b"[]{}:,&*!|>?-#\t\n\"'"]
    )
    content[start : start + data.draw(st.integers(0, 8))] = data.draw(junk)
    scratch.write_bytes(content)
    opens_or_explains(scratch)
