"""Make the manual's pictures again, from the real product in Chromium.

    python -m docs.images.make [NAME]...

A NAME is that of a function below, such as `animation`. Without one, all are made.
"""

import contextlib
import io
import sys
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageDraw
from playwright.sync_api import expect

import workbench as wb
from tests.browser import jupyter
from tests.browser.bench_page import BenchPage
from tests.browser.shared_notebook import SharedNotebook

FOLDER = Path(__file__).parent
SCENARIOS = jupyter.REPOSITORY / "scenarios"
POINTER = [(0, 0), (0, 22), (6, 17), (10, 26), (14, 24), (10, 16), (17, 16)]
GLIDE_FRAMES, GLIDE_FRAME_TIME = 6, 50  # milliseconds


def shot(target):
    return Image.open(io.BytesIO(target.screenshot())).convert("RGB")


def save(picture, name):
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(FOLDER / f"{name}.png", optimize=True)


def run(notebook, code, **media):
    """Run `code` as the notebook's only cell, in a window that is tall enough for its output."""
    book = notebook.open()
    book.page.set_viewport_size({"width": 1420, "height": media.pop("height", 800)})
    book.page.emulate_media(**media)
    book.page.add_style_tag(content=".jp-cell-toolbar { display: none }")
    notebook.run(f"import workbench as wb\n{code}")
    return book


class Film:
    """Pictures of a bench as it is clicked, with a pointer drawn on them."""

    def __init__(self, user):
        self.user, self.frames, self.pointer = user, [], (420, 420)

    def hold(self, milliseconds):
        self.user.odds()
        self.user.page.mouse.move(0, 0)  # a card under the pointer would be enlarged
        self.still = shot(self.user.bench)
        self._add(milliseconds)

    def click(self, target, milliseconds):
        box, bench = target.bounding_box(), self.user.bench.bounding_box()
        x, y = self.pointer
        to_x = box["x"] - bench["x"] + box["width"] / 2
        to_y = box["y"] - bench["y"] + box["height"] / 2
        for frame in range(1, GLIDE_FRAMES + 1):
            share = frame / GLIDE_FRAMES
            self.pointer = x + share * (to_x - x), y + share * (to_y - y)
            self._add(GLIDE_FRAME_TIME if share < 1 else 350)
        self.user.click(target)
        self.hold(milliseconds)

    def _add(self, milliseconds):
        picture, (x, y) = self.still.copy(), self.pointer
        corners = [(x + across, y + down) for across, down in POINTER]
        ImageDraw.Draw(picture).polygon(corners, fill="black", outline="white")
        self.frames.append((picture, milliseconds))

    def save(self, name):
        """With one palette for all, a frame stores only what has changed."""
        pictures, times = zip(*self.frames, strict=True)
        palette = side_by_side(pictures[:: GLIDE_FRAMES + 1]).quantize(
            255, Image.Quantize.FASTOCTREE
        )
        first, *rest = (
            each.quantize(palette=palette, dither=Image.Dither.NONE) for each in pictures
        )
        first.save(FOLDER / name, save_all=True, append_images=rest, duration=times, loop=0)


def side_by_side(pictures):
    width, height = pictures[0].size
    whole = Image.new("RGB", (width * len(pictures), height))
    for number, picture in enumerate(pictures):
        whole.paste(picture, (number * width, 0))
    return whole


def animation(notebook):
    user = BenchPage(run(notebook, "wb.Bench(wb.load('scenarios/pairs-midgame.yaml'))").page)
    film = Film(user)

    def button(name):
        return user.bench.get_by_role("button", name=name).first

    film.hold(1500)
    film.click(user.card("Ann's specials", "Crone"), 500)
    film.click(button("play Crone"), 2200)
    film.click(button("Undo"), 900)
    film.click(user.card("Ann's table", "Jack of Diamonds"), 2600)
    film.click(user.card("Ann's specials", "Omnihedron"), 500)
    film.click(button("play Omnihedron"), 2200)
    film.click(button("To notebook"), 2400)
    film.save("bench.gif")


def bench_hoarders(notebook):
    user = BenchPage(run(notebook, "wb.Bench(wb.load('scenarios/hoarders-midgame.yaml'))").page)
    user.bench.get_by_label("Type a move").fill("use Assassin 1")
    user.key("Enter")
    user.click(user.card("Ann's hoarders", "Artificer"))
    user.odds()
    user.page.mouse.move(0, 0)
    save(shot(user.bench), "bench-hoarders")


def bench_pairs(notebook):
    code = """table = wb.deal("pairs", 4, seed=3)
table.run("round == 3 and turn == Bo and phase == act")
wb.Bench(table, knowing="Bo")"""
    user = BenchPage(run(notebook, code, color_scheme="dark").page)
    user.odds()
    save(shot(user.bench), "bench-pairs")


def play_as(notebook):
    code = """table = wb.deal("hoarders", 3, seed=5)
table.run("round == 3 and phase == hoard")
wb.Bench(table, play_as="Ann")"""
    page = run(notebook, code).page
    expect(page.locator(".wb-seat")).to_contain_text("Your move, Ann")
    save(shot(page.locator(".wb-host")), "play-as")


def card_editor(notebook):
    editor = run(notebook, "wb.CardEditor()", height=1100).page.locator(".wb-editor")
    editor.get_by_role("button", name="Add a card").click()
    expect(editor.get_by_label("Name")).to_have_value("New card")
    editor.get_by_label("Name").fill("Banker")
    editor.get_by_label("Kind").select_option("action")
    editor.get_by_label("Text").fill("Gain {2..5} of one colour")
    expect(editor).to_contain_text("A number is still open")
    editor.get_by_role("button", name="Find a fair").click()
    editor.get_by_role("button", name="Use it").wait_for(timeout=2 * jupyter.PATIENCE)
    save(shot(editor), "card-editor")


def lab_widget(notebook):
    lab = run(notebook, "wb.Lab('pairs')", height=1600).page.locator(".wb-lab")
    lab.get_by_label("Experiment").select_option("Compare")
    lab.get_by_label("Vary", exact=True).select_option("reshuffle")
    lab.get_by_role("button", name="Run", exact=True).click()
    lab.get_by_label("Second bot").select_option("random")
    lab.get_by_role("button", name="Check findings").click()
    lab.locator(".wb-chart .legend").wait_for()
    top, chart = lab.bounding_box()["y"], lab.locator(".wb-chart").bounding_box()
    picture = shot(lab)
    save(picture.crop((0, 0, picture.width, chart["y"] + chart["height"] - top)), "lab-widget")


def results(notebook):
    tuning = """wb.tune(
    "pairs",
    over={"table_size": range(1, 9), "reshuffle": [True, False]},
    targets={"rounds": (3, 4), "stalled": (0, 0.02)},
    games=2000,
)"""
    for name, code in {"lab-report": "wb.report('pairs', games=2000)", "tuning": tuning}.items():
        output = run(notebook, code, height=1800).output(0)
        output.locator(".main-svg").first.wait_for()
        save(shot(output), name)


def exports(notebook):
    table, page = wb.load(SCENARIOS / "pairs-midgame.yaml"), notebook.open().page.context.new_page()
    for move in ("play Crone", "discard 7C"):
        table.play(move)
        table.undo()
    table.play("play Hunter taking 9H with 9K")
    table.note("Ann spends a special **at once**. Should she have kept it?")
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(page):
        table.export(puzzle := Path(folder) / "puzzle.html", knowing="Ann")
        table.run()
        table.export(game := Path(folder) / "game.html", playouts=500)
        page.set_viewport_size({"width": 1366, "height": 1030})
        page.goto(game.as_uri())
        page.get_by_role("button", name="Next", exact=True).click()
        expect(page.locator("#step")).to_contain_text("at once")
        save(shot(page), "export-scenario")
        page.set_viewport_size({"width": 390, "height": 800})
        page.emulate_media(color_scheme="dark")
        page.goto(puzzle.as_uri())
        page.get_by_role("button", name="Back").wait_for()
        save(shot(page), "export-phone")


def printed(notebook):
    def page(path, number, scale=1.25):
        with contextlib.closing(pypdfium2.PdfDocument(path)) as document:
            return list(document)[number].render(scale=scale).to_pil().convert("RGB")

    shown = {"Goal A", "Assassin", "Leprechaun", "Alchemist", "Restriction B", "False Security"}
    shown |= {"Shakedown", "Pickpocket"}
    rows = [row | {"count": 1} for row in wb.load_deck("hoarders").rows() if row["name"] in shown]
    with tempfile.TemporaryDirectory() as folder:
        wb.print_cards("hoarders", pdf := Path(folder) / "printed.pdf", deck=rows)
        save(page(pdf, 0), "print-hoarders")
        wb.print_cards("pairs", pdf, rules={"ranks": 13})  # so that one page has both kinds of card
        save(page(pdf, 6), "print-pairs")
        wb.print_cards("hoarders", pdf, cards=False, summary=True, rules={"pool": 40})
        save(page(pdf, -1), "print-summary")
        wb.rulebook("pairs", book := Path(folder) / "book.pdf")
        save(side_by_side([page(book, number, 1.1) for number in (0, 1)]), "rulebook")


PICTURES = (animation, bench_hoarders, bench_pairs, play_as, card_editor, lab_widget, results)
PICTURES += (exports, printed)


def main(names):
    with (
        tempfile.TemporaryDirectory() as folder,
        jupyter.chromium(jupyter.find_chromium()) as browser,
        jupyter.jupyterlab(Path(folder)) as lab,
        contextlib.closing(SharedNotebook(browser, lab)) as notebook,
    ):
        notebook.open()
        makers = {make.__name__: make for make in PICTURES}
        for name in names or makers:
            print(name, flush=True)
            makers[name](notebook)
            notebook.clear()


if __name__ == "__main__":
    main(sys.argv[1:])
