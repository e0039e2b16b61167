"""A designer's art in real JupyterLab."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

DECK = """
import pathlib, PIL.Image, workbench as wb
from workbench.widgets import Panel
PIL.Image.new("RGB", (60, 40), "magenta").save("errand.png")
rows = "name,kind,count,text,art\\nWin,goal,2,Have 9 red,\\nErrand,action,40,Gain 1 red,errand.png"
pathlib.Path("errands.csv").write_text(rows)
Panel(wb.deal("hoarders", 2, deck="errands.csv"), "table")
"""


def test_the_bench_draws_art_that_was_sent_apart_from_the_table(notebook, page):
    notebook(DECK)
    expect(page.locator(".wb-host image")).to_have_count(1)
    expect(page.locator(".wb-board image")).to_have_count(0)
    shot = Image.open(io.BytesIO(page.locator(".wb-board").screenshot())).convert("RGB")
    colours = shot.getcolors(shot.width * shot.height)
    assert sum(n for n, (red, green, blue) in colours if min(red, blue) - green > 230) > 2000
