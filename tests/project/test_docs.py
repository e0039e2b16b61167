"""The manual's links lead somewhere, and its examples run."""

import re
import shlex
import shutil
from functools import cache, partial
from pathlib import Path

import pytest

import workbench as wb
from workbench.cli import make_parser
from workbench.formats.files.yaml_reader import parse

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
CONTENTS = ROOT / "docs/README.md"
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page, language):
    found = FENCED.findall((ROOT / page).read_text("utf-8"))
    return [code for marked, code in found if marked == language]


def prose(page):
    return FENCED.sub("", page.read_text("utf-8"))


def links(page):
    """The file and the anchor of each link or picture that stays within the project."""
    found = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', prose(page))
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in found]


@cache
def anchors(page):
    """The anchors that GitHub gives to a page's headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    broken = [
        f"{file}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_contents_list_every_page():
    assert set(PAGES[1:]) - {file for file, _ in links(CONTENTS)} == {CONTENTS}


# These pages define rules or games, and are run beside those features' tests.
ELSEWHERE = ("make-a-rule-book.md", "write-your-own-game.md", "write-your-own-rules.md")
WITH_CODE = [page for page in PAGES if blocks(page, "python") and page.name not in ELSEWHERE]
# A comment on a line of its own at the end of an example gives the result of the line above.
WITH_RESULT = re.compile(r"(?P<start>(?:.*\n)*)(?P<last>.+)\n# (?P<result>.+)\n")


@pytest.mark.slow
@pytest.mark.usefixtures("short_training")
@pytest.mark.parametrize("page", WITH_CODE, ids=name_of)
def test_the_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "scenarios", tmp_path / "scenarios")
    monkeypatch.chdir(tmp_path)
    for sheet in blocks(page, "csv"):
        Path("cards.csv").write_text(sheet, "utf-8")
    if "dask.distributed" in page.read_text("utf-8"):
        from dask import distributed

        # Worker processes are slow to start, and the lab's own tests have them.
        on_threads = partial(distributed.Client, processes=False, protocol="tcp")
        monkeypatch.setattr(distributed, "Client", on_threads)
    names = {}
    for block in blocks(page, "python"):
        if example := WITH_RESULT.fullmatch(block):
            exec(example["start"], names)
            assert repr(eval(example["last"], names)) == example["result"]
        else:
            exec(block, names)


def test_the_excerpts_are_from_crazy_eights():
    source = (ROOT / "examples/crazy_eights/crazy_eights.py").read_text("utf-8")
    lines = [line for page in PAGES for block in blocks(page, "py") for line in block.splitlines()]
    assert lines
    assert [line for line in lines if line not in source] == []


def test_the_commands_of_the_examples_exist():
    lines = [line for page in PAGES for block in blocks(page, "sh") for line in block.splitlines()]
    commands = [shlex.split(line, comments=True) for line in lines if line.startswith("workbench ")]
    assert commands
    for _, *arguments in commands:
        make_parser().parse_args(arguments)  # exits if a command or a flag is unknown


def test_the_scenarios_of_the_format_page_hold():
    texts = blocks("docs/reference/scenario-format.md", "yaml")
    tables = [wb.load(parse(text).data) for text in texts]
    assert [table.failures for table in tables] == [(), ()]
