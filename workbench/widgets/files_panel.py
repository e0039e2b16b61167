"""Opening, saving, starting afresh, copying as code, and saving as a test."""

import warnings
from collections.abc import Callable
from pathlib import Path

from workbench.bundled import bundled_folder
from workbench.engine.facts import catalogue
from workbench.errors import WorkbenchError
from workbench.files.atomic import FileExists
from workbench.files.paths import user_path
from workbench.games import all_games
from workbench.table.base import Source
from workbench.table.film import differences
from workbench.widgets.desk import Desk, Section, action, anytime
from workbench.widgets.gallery import Exhibit, exhibits
from workbench.widgets.keeper import Keeper
from workbench.widgets.markup import Content, Html, button, checkbox, field, h, hint, join, submit
from workbench.widgets.pieces import copyable, problem_list, spoken


def _path(text: str) -> Path:
    if not text.strip():
        raise WorkbenchError("Give the file a name.")
    path = user_path(text.strip())
    return path if path.suffix or path.exists() else path.with_suffix(".yaml")


def _free_name(stem: str) -> str:
    names = (f"{stem}{f'-{n}' if n > 1 else ''}.yaml" for n in range(1, 1000))
    return next((name for name in names if not Path(name).exists()), f"{stem}.yaml")


class FilesPanel(Section):
    name = "files"
    for_seats = False

    def __init__(self, desk: Desk, keeper: Keeper) -> None:
        super().__init__(desk)
        self._keeper = keeper
        self._asked: Callable[[], None] | None = None

    def draw(self) -> Content:
        table = self.table
        name = table.path or _free_name(f"my-{table.game}")
        saving = h(
            "form.stack",
            field("Title", table.title, name="title", placeholder="Title"),
            h(
                "div.row",
                field("File", name, name="file"),
                submit("Save", self.save, look="primary"),
            ),
        )
        opening = field("File to open", name="file", placeholder="path of a scenario")
        return h(
            "div.scroll",
            h("h4", "Save", " (unsaved changes)" if self._keeper.unsaved else None),
            saving,
            h(
                "div.wrap",
                button("Save as test…", self.offer_test),
                button("Copy as code", self.code),
            ),
            h("h4", "Open"),
            h("div.wrap", button("Gallery", self.gallery, table.game)),
            h("form.row", opening, submit("Open", self.open)),
            h("h4", "New game"),
            h("div.wrap", (button(game.title, self.new, game.name) for game in all_games())),
            data_key="files",
        )

    def _ask(self, question: str, answer: str, then: Callable[[], None]) -> None:
        self._asked = then
        self.desk.say(question, " ", button(answer, self.confirm, look="primary"))

    @action
    def confirm(self) -> None:
        asked, self._asked = self._asked, None
        if asked:
            asked()

    def _write(self, path: Path, write: Callable[[bool], None], done: str) -> None:
        def attempt(overwrite: bool) -> None:
            write(overwrite)
            self.desk.sheet = None
            self.desk.say(done)

        try:
            attempt(False)
        except FileExists:
            self._ask(f"{path} exists, with other contents.", "Replace it", lambda: attempt(True))

    @anytime
    def save(self, title: str, file: str) -> None:
        path, self.table.title = _path(file), title.strip()
        self._write(path, lambda sure: self.table.save(path, overwrite=sure), f"Saved {path}.")

    @action
    def offer_test(self) -> None:
        """Tick the watched facts, or else those that the last step changed."""
        table = self.table
        table.need_whole_move()
        changed = differences((table.node.parent or table.node).position, table.position)
        names = catalogue(table.position.setup).names
        hidden = {p.name for p in table.position.setup.places if p.zone.seen_by == "nobody"}
        ticked = set(table.watched()) or set(changed) - hidden - {"moves"}
        rows = [
            h(
                "div.clip",
                checkbox(
                    f"{name}: {spoken(table.facts[name])}", name in ticked, name=f"expect {name}"
                ),
            )
            for name in sorted(names, key=lambda name: name not in ticked)
        ]
        file = field("Test file", _free_name(f"test-{table.game}"), name="file")
        saving = h("div.row", file, submit("Save test", self.save_test, look="primary"))
        advice = hint("The file will hold the line up to here, and expect the ticked facts.")
        self.desk.sheet = "Save as test", h("form.stack", saving, advice, rows)

    @action
    def save_test(self, file: str, **ticks: bool) -> None:
        path = _path(file)
        facts = [name.removeprefix("expect ") for name, ticked in ticks.items() if ticked]
        done = f"Saved. To run it: workbench check {path}"
        self._write(path, lambda sure: self.table.save_as_test(path, facts, overwrite=sure), done)

    @anytime
    def code(self) -> None:
        self.desk.sheet = "This position as code", copyable(self.table.as_code())

    @anytime
    def gallery(self, game: str) -> None:
        games = [
            button(one.title, self.gallery, one.name, aria_pressed=one.name == game)
            for one in all_games()
        ]
        tiles = [self._tile(e) for e in exhibits(self.table.path) if e.game in (game, "")]
        self.desk.sheet = "Scenarios", join(h("div.wrap", games), h("div.gallery", tiles))

    def _tile(self, exhibit: Exhibit) -> Html:
        picture = h("img", src=exhibit.picture, alt="") if exhibit.picture else None
        caption = [h("b", exhibit.title), h("span.hint", exhibit.path.name)]
        return button([picture, caption], self.open, str(exhibit.path))

    @anytime
    def open(self, file: str) -> None:
        path, here = _path(file), Path.cwd()
        self._leave_for(path.relative_to(here) if path.is_relative_to(here) else path)

    @anytime
    def new(self, game: str) -> None:
        seats = next(one.seats for one in all_games() if one.name == game)
        count = len(self.table.players)
        self._leave_for({"game": game, "players": count if count in seats else seats[0]})

    def _leave_for(self, source: Source) -> None:
        if self._keeper.unsaved:
            self._ask("This table has unsaved changes.", "Drop them", lambda: self._open(source))
        else:
            self._open(source)

    def _open(self, source: Source) -> None:
        table = self.table
        with warnings.catch_warnings(action="ignore"):  # they are shown below
            table.open(source)
        if table.path and table.path.parent == bundled_folder("scenarios"):
            table.path = None  # so that Save does not change the installed example
        self._keeper.unsaved = False
        if table.failures:
            self.desk.say("Not all that this file expects is true.", problem_list(table.failures))
