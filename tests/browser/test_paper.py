"""Recording a game from paper in JupyterLab."""

import pytest
from playwright.sync_api import expect

from tests.browser.bench_page import BenchPage

pytestmark = pytest.mark.browser


def test_a_double_click_gives_one_answer_and_enter_gives_several(notebook, page):
    record = 'table = wb.record("pairs", 2, rules={"table_size": 2})'
    book = notebook(f"import workbench as wb\n{record}", "wb.Bench(table)")
    user = BenchPage(page)
    user.bench.get_by_role("button", name="9 of Clouds").dblclick()
    user.settle()
    assert book.run("print(table.node.step)") == "1"
    user.bench.get_by_label("Type an answer").fill("BH, 4K 2H")
    user.bench.get_by_label("Type an answer").press("Enter")
    expect(user["choices"]).to_contain_text("draw")
    assert book.run("print(table.facts['Ann.hand'], table.node.step)") == "['?'] 4"
