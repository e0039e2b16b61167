"""Exported pages in Chromium: they work, fetch nothing, and run no script of a user's."""

import pytest
from nbformat.v4 import new_markdown_cell
from playwright.sync_api import expect

import workbench as wb
from tests.output.sharing.samples import branching_table, random_game, showing, write_notebook
from workbench.cli import main
from workbench.output.sharing import shared_svg
from workbench.render import charts

pytestmark = pytest.mark.browser

PHONE = {"width": 360, "height": 740}
TRAP = "<img src=x onerror=hit=1>"
TRAPS = f"""</script></title></style><script>hit=1</script>"'>{TRAP} <!-- [a](javascript:hit=1)"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "page.html"


@pytest.fixture
def visit(page, path):
    """Open the page offline. By the end it must have asked for nothing and logged no error."""
    faults = []
    page.context.set_offline(True)
    page.on("request", lambda r: r.url == path.as_uri() or faults.append(r.url))
    page.on("pageerror", faults.append)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    yield lambda: page.goto(path.as_uri())
    assert faults == []
    assert page.evaluate("window.hit") is None


def at_step(page, index):
    expect(page.locator("#table")).to_have_attribute("data-step", str(index))


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_reader_steps_by_button_key_slider_and_branch(page, path, visit):
    branching_table().export(path, playouts=100)
    visit()
    step = page.locator("#step")
    page.get_by_role("button", name="Next").click()
    at_step(page, 1)
    expect(step.locator("strong")).to_have_text("safe")
    page.keyboard.press("End")
    at_step(page, 4)
    expect(step).to_contain_text("Bo draws 3 of Hearts.")
    expect(page.locator('#table [aria-label="Bo\'s hand"]')).to_contain_text("3 of Hearts")
    page.keyboard.press("ArrowLeft")
    at_step(page, 3)
    page.get_by_role("slider").fill("0")
    step.get_by_role("button", name="Fours first").click()
    at_step(page, 5)
    expect(step).to_contain_text("Step 1 of 1")


def test_a_citation_opens_its_rule_and_the_chart_follows_the_step(page, path, visit):
    table = branching_table()
    table.export(path, playouts=100)
    visit()
    chart = page.locator("#chart svg")
    chart.click(position={"x": chart.bounding_box()["width"] - 8, "y": 40})
    at_step(page, 4)
    last = table.timeline(playouts=100).iloc[-1]
    figures = (f"{last[f'Ann.{part}']:.1%}" for part in ("win", "low", "high"))
    expect(page.locator("#shares tr").first).to_have_text("Ann{}{} to {}".format(*figures))
    expect(page.locator("#odds")).to_contain_text("100 playouts from each step with greedy bots")
    page.get_by_role("button", name="P5").click()
    rule = table.position.setup.rule_of["P5"]
    expect(page.get_by_role("dialog")).to_contain_text(f"{rule.text} ({rule.provenance})")


def test_the_download_opens_on_the_bench(page, path, visit):
    table = branching_table()
    table.export(path, odds=False)
    visit()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the scenario").click()
    assert download.value.suggested_filename == "two-ways.yaml"
    assert wb.load(download.value.path()).document() == table.document()


def test_it_fits_a_phone_in_the_dark_and_crosses_reels(page, path, visit, monkeypatch):
    monkeypatch.setattr(shared_svg, "BUNDLE_SIZE", 4)
    table = random_game("hoarders", 1, 10)
    table.export(path, odds=False)
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    visit()
    expect(page.get_by_role("button", name="Next")).to_be_in_viewport()
    page.get_by_role("button", name="Last step").click()
    at_step(page, 10)
    assert fits(page)
    expect(page.locator("#table svg")).to_have_css("color", "rgb(228, 231, 235)")
    page.locator('[aria-label="Ann\'s goal"] .wb-card').click()
    expect(page.get_by_role("dialog")).to_contain_text("Have 20")


@pytest.mark.parametrize("knowing", ["designer", 0])
def test_names_notes_and_card_text_stay_text(page, path, visit, knowing):
    deck = wb.load_deck("hoarders").add(TRAP, "action", "Draw 2")
    players = [{"name": TRAP, "hand": [TRAP]}, {"name": "</script><b>"}]
    scenario = {"game": "hoarders", "title": TRAPS, "notes": TRAPS, "phase": "play"}
    table = wb.load({**scenario, "players": players, "deck": deck.rows()})
    table.play(f"play {TRAP}")
    table.note(f"{TRAPS} ![b](x.png)")
    table.name_line(TRAPS)
    table.export(path, knowing=knowing, playouts=10)
    visit()
    page.keyboard.press("End")
    at_step(page, 1)
    expect(page.locator("h1")).to_have_text(TRAPS)
    expect(page.locator("#step h2")).to_have_text(f"{TRAP}: play {TRAP}")
    page.locator("[aria-label='the discard pile'] .wb-card").click()
    expect(page.get_by_role("dialog")).to_contain_text(TRAP)
    expect(page.locator("img, [onerror], a[href^='javascript']")).to_have_count(0)
    expect(page.locator("script")).to_have_count(2)


def test_the_policy_stops_a_script_that_got_into_the_page(page, path):
    branching_table().export(path, odds=False)
    path.write_text(path.read_text("utf-8").replace("<h1>", "<script>hit=1</script><h1>"), "utf-8")
    page.goto(path.as_uri())
    at_step(page, 0)
    assert page.evaluate("window.hit") is None


def test_a_notebook_shows_charts_and_tables_and_hides_its_code(page, path, visit):
    table = branching_table()
    chart = charts.bundle(charts.share_bars(TRAPS, ["Ann", TRAP], [0.2, 0.8], [0, 0.7], [0.3, 1]))
    pictures = showing({"text/html": table._repr_html_()}, {"text/html": table.log().to_html()})
    cells = [new_markdown_cell("# A study\n$x^2$"), showing(chart, source="wins"), pictures]
    assert main(["export", str(write_notebook(path.with_suffix(".ipynb"), *cells))]) == 0
    page.set_viewport_size(PHONE)
    visit()
    expect(page.locator("[data-chart] .bars .point")).to_have_count(2)
    assert page.locator(".output img").evaluate("image => image.naturalWidth") > 0
    assert fits(page)
    expect(page.get_by_text("wins", exact=True)).to_be_visible()
    page.get_by_label("Show code").uncheck()
    expect(page.get_by_text("wins", exact=True)).to_be_hidden()


def test_a_notebook_brings_no_script_frame_or_redirect_along(page, path, visit):
    markup = (
        '</div></main><meta http-equiv="refresh" content="0;url=other.html"><iframe src="a.html">'
        '</iframe><link rel="stylesheet" href="a.css"><svg onload="hit=1"><use href="a.svg#b"/>'
        f'</svg><a href="javascript:hit=1">kept</a><script src="a.js"></script>{TRAP}'
    )
    outputs = showing({"text/html": markup}, {"text/plain": TRAPS}, source=TRAPS)
    source = write_notebook(path.with_suffix(".ipynb"), new_markdown_cell(markup), outputs)
    assert main(["export", str(source)]) == 0
    visit()
    expect(page.locator("main").get_by_text("kept")).to_have_count(2)
    unwanted = "body :is(script, iframe, meta, link, [onerror], [onload], [href], [src])"
    expect(page.locator(unwanted)).to_have_count(0)
