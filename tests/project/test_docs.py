"""The manual's links lead somewhere, and its examples run."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import workbench as wb
from workbench.cli import make_parser
from workbench.formats.files.yaml_reader import parse

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    text = (ROOT / page).read_text("utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


# These pages define rules or cards, and are run beside those features' tests.
ELSEWHERE = ("card-text.md", "custom-rules.md", "new-game.md", "rulebook.md")
WITH_CODE = [page for page in PAGES if blocks(page, "python") and page.name not in ELSEWHERE]
# A comment on a line of its own at the end of an example gives the result of the line above.
WITH_RESULT = re.compile(r"(?P<start>(?:.*\n)*)(?P<last>.+)\n# (?P<result>.+)\n")


@pytest.mark.slow
@pytest.mark.parametrize("page", WITH_CODE, ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "scenarios", tmp_path / "scenarios")
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in blocks(page, "python"):
        if example := WITH_RESULT.fullmatch(block):
            exec(example["start"], names)
            assert repr(eval(example["last"], names)) == example["result"]
        else:
            exec(block, names)


def test_the_commands_of_the_examples_exist():
    lines = [line for page in PAGES for block in blocks(page, "sh") for line in block.splitlines()]
    commands = [shlex.split(line, comments=True) for line in lines if line.startswith("workbench ")]
    assert commands
    for _, *arguments in commands:
        make_parser().parse_args(arguments)  # exits if a command or a flag is unknown


def test_the_scenarios_of_the_format_page_hold():
    tables = [wb.load(parse(text).data) for text in blocks("docs/scenario-format.md", "yaml")]
    assert [table.failures for table in tables] == [(), ()]
