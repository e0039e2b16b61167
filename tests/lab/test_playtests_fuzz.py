"""However a playtest file is damaged, it is a row or a named problem, and the others are read."""

import copy
import json
import random
import warnings
from pathlib import Path

import pytest

import workbench as wb
from tests.formats.scenario.test_fuzz import KEYS, containers
from workbench.formats.files.yaml_reader import parse

SAMPLES = Path(__file__).parents[1] / "samples/format-2"
MORE_KEYS = """from_paper playtest first_step stopped bot rating remarks minutes answer misplay name
    round deck branches"""
VALUES = [None, True, -1, 0, 1, 3, 99_999, 2**31, 10**30, 1.5, [], [[]], {}, {"name": "Zed"}]
VALUES += ["", "?", "yes", "Ann", "Bo", "Wheel", "playtest", "paper", "host", "=1+1", "<b>", "\0"]


def damaged(document, chance):
    """A copy in which one value is replaced, added, repeated or removed."""
    document = copy.deepcopy(document)
    part = chance.choice([document, document["playtest"], document["moves"]])
    holder = chance.choice([part, chance.choice(list(containers(part)))])
    is_mapping = isinstance(holder, dict)
    key, other = chance.choices(list(holder) if is_mapping else range(len(holder)), k=2)
    match chance.randrange(5):
        case 0:
            del holder[key]
        case 1:
            holder[key] = copy.deepcopy(holder[other])
        case 2 if is_mapping:
            holder[chance.choice(f"{KEYS} {MORE_KEYS}".split())] = chance.choice(VALUES)
        case _:
            holder[key] = chance.choice(VALUES)
    return document


def fuzz(samples, folder, seed, files):
    chance, documents = random.Random(seed), [parse(p.read_text("utf-8")).data for p in samples]
    for number in range(files):
        document = copy.deepcopy(chance.choice(documents))
        document["playtest"]["id"] = f"game {number}"
        (folder / f"{number}.yaml").write_text(json.dumps(damaged(document, chance), indent=1))
    with warnings.catch_warnings(action="ignore"):
        result = wb.playtests(folder, games=2)
    page = result._repr_html_()
    assert [text for text in result.problems.values() if "Playing it raised" in text] == []
    assert [name for name in range(files) if f"{name}.yaml" not in page] == []
    for row in result.itertuples():
        table = result.open(row.file)
        assert wb.load(table.document()).facts == table.facts
    return result


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_each_damaged_file_is_a_row_or_a_problem(tmp_path):
    samples = [SAMPLES / "pairs-playtest.yaml", SAMPLES / "pairs-from-paper.yaml"]
    result = fuzz(samples, tmp_path, seed=0, files=12)
    assert min(len(result), len(result.problems)) > 2
