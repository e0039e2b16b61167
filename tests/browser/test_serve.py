"""`workbench serve` in Chromium. Nothing leaves this machine."""

import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urljoin

import psutil
import pytest
from nbformat.v4 import new_markdown_cell
from PIL import Image
from playwright.sync_api import expect

import workbench as wb
from tests.browser.commands import running, wait_until
from tests.browser.jupyter import PATIENCE, new_page
from tests.output.sharing.samples import write_notebook

pytestmark = pytest.mark.browser

SECONDS_TO_RECONNECT = 25  # a busy machine takes a while to connect a page that has loaded
BENCH = """import workbench as wb
unseen_code = wb.deal("pairs", players=2)
display(wb.Bench(unseen_code), wb.CardEditor())"""
LINKS = """[Next](<part 2.ipynb>) [Rules](../docs/rules.md#Goal) [Deck](deck.csv)
[Endless](endless.ipynb) [Live](live.ipynb) ![Art](art.png)"""
BUTTON = """import ipywidgets
button = ipywidgets.Button(description="Press")
button.on_click(lambda _: setattr(button, "description", "Pressed"))
button"""
ENDLESS = "open('begun', 'w').close()\nwhile True: __import__('time').sleep(0.1); print()"


@dataclass
class Served:
    process: psutil.Process
    address: str
    folder: Path

    def at(self, path):
        return urljoin(self.address, path)

    def kernels(self):
        return {child for child in self.process.children() if child.status() != "zombie"}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    for name in ("notebooks", "docs", "config"):
        (folder / name).mkdir()
    write_notebook(folder / "notebooks/start.ipynb", new_markdown_cell(LINKS))
    for name, code in {"live": BENCH, "part 2": BUTTON, "endless": ENDLESS, "mine": "1"}.items():
        write_notebook(folder / f"notebooks/{name}.ipynb", code)
    (folder / "docs/rules.md").write_text("# Goal\n\nGo **out**.")
    (folder / "notebooks/deck.csv").write_text("name,kind")
    (folder / "notebooks/notes.md").write_text("Bo has the Crone.")
    for image in ("notebooks/art.png", "photo.png"):
        Image.new("RGB", (7, 7)).save(folder / image)
    culling = {"cull_idle_timeout": SECONDS_TO_RECONNECT, "cull_interval": 1}
    settings = {"Voila": {"token": ""}, "MappingKernelManager": culling}
    (folder / "config/voila.json").write_text(json.dumps(settings))
    (folder / "browser.py").write_text("import sys; open('opened', 'w').write(sys.argv[1])")
    environment = os.environ | {
        "JUPYTER_CONFIG_DIR": str(folder / "config"),
        "JUPYTER_DATA_DIR": str(folder / "data"),
        "WORKBENCH_DRAFTS": str(folder / "drafts"),
        "BROWSER": f"{Path(sys.executable).as_posix()} browser.py %s",
    }
    with running(["serve", "notebooks/start.ipynb"], folder, environment) as (server, address):
        yield Served(psutil.Process(server.pid), address, folder)


def visit(page, served, path, **options):
    """Open a path in a new tab beside `page`, with the token."""
    keep_at_home(page, served)
    tab = page.context.new_page()
    tab.goto(served.at(f"{path}?{served.address.partition('?')[2]}"), **options)
    return tab


def keep_at_home(page, served):
    """Voilà's own page asks the internet for an icon font."""
    ours = (served.at("/"), "file:")
    page.context.route(lambda url: not url.startswith(ours), lambda route: route.abort())


@pytest.fixture(scope="module")
def left_alone(browser, served):
    """An idle tab, its kernel, and that of a tab which was closed while its notebook ran.

    Other tests ask for this too, so that the wait for the second kernel's end passes during them.
    """
    with new_page(browser) as page:
        earlier, idle = served.kernels(), visit(page, served, "notebooks/part 2.ipynb")
        expect(idle.get_by_role("button", name="Press")).to_be_visible()
        (kept,) = served.kernels() - earlier
        abandoned = visit(page, served, "notebooks/endless.ipynb", wait_until="commit")
        wait_until((served.folder / "notebooks/begun").exists)
        (orphan,) = served.kernels() - earlier - {kept}
        abandoned.close()
        yield idle, kept, orphan


def test_nothing_is_given_without_the_token_or_under_another_host_name(page, served):
    for path in ("/", "/notebooks/live.ipynb", "/docs/rules.md", "/voila/files/notebooks/art.png"):
        assert "/login" in page.request.get(served.at(f"{path}?token=wrong")).url
    assert page.request.get(served.address, headers={"Host": "cards.invalid"}).status == 403
    assert served.kernels() == set()


def test_the_browser_opens_with_the_token_and_links_lead_somewhere(page, served, left_alone):
    keep_at_home(page, served)
    opened = served.folder / "opened"
    page.goto(wait_until(lambda: opened.exists() and opened.read_text()))
    expect(page.get_by_alt_text("Art")).to_have_js_property("naturalWidth", 7)
    with page.expect_download() as download:
        page.get_by_role("link", name="Deck").click()
    assert download.value.path().read_text() == "name,kind"
    page.get_by_role("link", name="Rules").click()
    expect(page.locator("strong")).to_have_text("out")
    page.go_back()
    page.get_by_role("link", name="Next").click()
    expect(page.get_by_role("button", name="Press")).to_be_visible()
    hidden = ("notebooks/mine.ipynb", "notebooks/notes.md", "photo.png")
    for path in (*hidden, "voila/files/notebooks/live.ipynb"):
        assert page.request.get(served.at(path), headers={"Referer": page.url}).status == 404, path


def downloaded(widget, folder):
    with widget.page.expect_download() as download:
        widget.get_by_role("link", name="Download").click()
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def test_a_visitor_plays_without_code_leaves_no_draft_and_downloads(page, served, tmp_path):
    page = visit(page, served, "notebooks/live.ipynb", timeout=PATIENCE)
    bench, editor = page.locator(".wb-whole"), page.locator(".wb-editor")
    expect(bench.locator(".wb-table")).to_contain_text("Ann takes a card", timeout=PATIENCE)
    expect(page.locator(".wb-placeholder")).to_be_hidden()
    assert "unseen_code" not in page.content()
    bench.get_by_role("button", name="draw", exact=True).first.click()
    expect(bench.locator(".wb-table")).to_contain_text("Ann matches")
    expect(bench.get_by_role("button", name="To notebook")).to_have_count(0)

    editor.get_by_role("button", name="Add a card").click()
    expect(editor.get_by_label("Name")).to_have_value("New card")
    assert "New card" in wb.load_deck(downloaded(editor, tmp_path))
    bench.get_by_role("tab", name="Files").click()
    bench.get_by_role("button", name="Download…").click()
    assert wb.load(downloaded(bench, tmp_path)).node.step == 1
    expect(page.locator("input[name=file]")).to_have_count(0)
    assert not (served.folder / "drafts").exists()


def test_a_kernel_lasts_as_long_as_its_page(served, left_alone):
    idle, kept, orphan = left_alone
    wait_until(lambda: orphan not in served.kernels())
    idle.get_by_role("button", name="Press").click()
    expect(idle.get_by_role("button", name="Pressed")).to_be_visible()

    idle.goto(served.at("docs/rules.md"))
    wait_until(lambda: kept not in served.kernels())
    assert "403 POST" not in (served.folder / "server.log").read_text("utf-8")
