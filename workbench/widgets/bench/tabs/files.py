"""Opening, saving, new games, recent work, copying as code, and saving as a test."""

import contextlib
import random
import warnings
from collections.abc import Collection
from pathlib import Path

from workbench.engine.model.registry import all_games, find_game
from workbench.engine.query.facts import facts_by_name
from workbench.errors import WorkbenchError
from workbench.formats.files.atomic import FileExists
from workbench.history.differences import differences
from workbench.history.loading import ScenarioSource
from workbench.history.scenario_file import why_protected
from workbench.markup import Content, Html, h, join
from workbench.render.front_end import is_served
from workbench.ui.controls import Handler, button, call, checkbox, field, hint, submit
from workbench.widgets.bench.fragments import copyable, fact_text
from workbench.widgets.bench.sections.base import action, anytime, typed
from workbench.widgets.bench.sections.restoring import DraftRestorer
from workbench.widgets.bench.state import BenchState
from workbench.widgets.bench.tabs.gallery import SCENARIO_ENDINGS, ScenarioTile, find_scenarios
from workbench.widgets.core.draft_views import recent_work
from workbench.widgets.core.file_names import (
    download_link,
    free_name,
    shortened,
    typed_path,
    with_ending,
)
from workbench.widgets.core.session import refuse_if_served

_FIRST_LISTED = 4  # of the recent drafts
_SEEDS = 1_000_000  # a new game's seed is short enough to type


def _replace_question(path: Path, save: Handler) -> Html:
    """Ask whether to replace a file. It goes in the form, so the answer carries the name."""
    words = f"{path} exists, with other contents. Choose another name, or: "
    return h("div.caution", words, submit("Replace it", save, str(path)), role="alert")


def _copy_instead(path: Path) -> tuple[str, Html] | None:
    """Another name, and the reason for it, if `path` is not to be replaced."""
    if cause := why_protected(path):
        advice = h("p.hint", f"{cause} Save yours under another name.", role="note")
        return free_name(f"my-{path.stem}", ".yaml"), advice
    return None


class FilesTab(DraftRestorer):
    name = "files"

    def __init__(self, state: BenchState) -> None:
        super().__init__(state)
        self._listed = _FIRST_LISTED
        self._form_for = self.table.root, self.table.path
        self._typed_name: str | None = None
        self._caution: Content = None

    def draw(self) -> Content:
        new_games = (button(game.title, self.new, game.name) for game in all_games())
        starting = [h("h4", "New game"), h("div.wrap", new_games)]
        if is_served():
            return h("div.scroll", self._downloading(), starting, data_key="files")
        parts = [self._saving(), self._opening(), starting, self._recent()]
        return h("div.scroll", parts, data_key="files")

    def _saving(self) -> Content:
        table = self.table
        if self._form_for != (table.root, table.path):
            self._form_for, self._typed_name, self._caution = (table.root, table.path), None, None
        own = str(table.path or free_name(f"my-{table.game}", ".yaml"))
        usual, advice = (table.path and _copy_instead(table.path)) or (own, None)
        title = field(
            "Title", table.title, name="title", placeholder="Title", data_do=call(self.set_title)
        )
        file = field("File", self._typed_name or usual, name="file", data_do=call(self.set_name))
        saving = h("div.row", file, submit("Save", self.save, "", look="primary"))
        others = [button("Save as test…", self.offer_test), button("Copy as code", self.code)]
        return [
            h("h4", "Save", " (unsaved changes)" if self.autosave.unsaved else None),
            h("form.stack", title, saving, self._caution or advice),
            h("div.wrap", others),
        ]

    def _opening(self) -> Content:
        file = field("File to open", name="file", placeholder="path of a scenario")
        return [
            h("h4", "Open"),
            h("div.wrap", button("Gallery", self.gallery, self.table.game)),
            h("form.row", file, submit("Open", self.open, False)),
        ]

    def _recent(self) -> Content:
        """A notebook that is run without a browser must not store other notebooks' work."""
        if not self.state.is_visible:
            return None
        older = button("Show older", self.show_older)
        entries = recent_work(self.autosave, self._listed, self.restore_button, older)
        return [h("h4", "Recent work"), entries]

    def _downloading(self) -> Content:
        buttons = [button("Download…", self.download), button("Copy as code", self.code)]
        advice = hint("This page does not keep your game, but you can download it.")
        return [h("h4", "Save"), advice, h("div.wrap", buttons)]

    @anytime
    def show_older(self) -> None:
        self._listed *= 3

    # Saving

    @typed
    def set_title(self, title: str) -> None:
        if title.strip() != self.table.title:
            self.table.title = title.strip()
            self.table.cursor.changed()

    @typed
    def set_name(self, file: str) -> None:
        self._typed_name = file

    @anytime
    def save(self, replacing: str, title: str, file: str) -> None:
        """`replacing` is the one file that the user has agreed to replace."""
        self.set_title(title)
        self._typed_name, self._caution = file, None
        path = typed_path(file)
        path = path if path == self.table.path else with_ending(path, SCENARIO_ENDINGS)
        if instead := _copy_instead(path):
            self._typed_name, self._caution = instead
            self.state.say(f"{path.name} was left as it is. Press Save to use the new name.")
            return
        try:
            self.table.save(path, overwrite=str(path) == replacing)
        except FileExists:
            self._caution = _replace_question(path, self.save)
        else:
            self._typed_name = None
            self.state.say(f"Saved {path}.")

    @action
    def offer_test(self) -> None:
        """Tick the watched facts, or else those that the last step changed."""
        refuse_if_served()
        table = self.table
        table.cursor.need_whole_move()
        changed = differences((table.node.parent or table.node).position, table.position)
        hidden = {p.name for p in table.position.setup.places if p.zone.seen_by == "nobody"}
        ticked = set(table.watched()) or set(changed) - hidden - {"moves"}
        self._show_test_form(free_name(f"test-{table.game}", ".yaml"), ticked)

    def _show_test_form(self, file: str, ticked: Collection[str], caution: Content = None) -> None:
        facts, names = self.table.facts, facts_by_name(self.table.position.setup).names
        boxes = (
            checkbox(f"{name}: {fact_text(facts[name])}", name in ticked, name=f"expect {name}")
            for name in sorted(names, key=lambda name: name not in ticked)
        )
        save = submit("Save test", self.save_test, "", look="primary")
        saving = h("div.row", field("Test file", file, name="file"), save)
        advice = hint("The file will hold the line up to here, and expect the ticked facts.")
        rows = (h("div.clip", box) for box in boxes)
        self.state.dialog = "Save as test", h("form.stack", saving, caution or advice, rows)

    @action
    def save_test(self, replacing: str, file: str, **ticks: bool) -> None:
        path = with_ending(typed_path(file), SCENARIO_ENDINGS)
        facts = [name.removeprefix("expect ") for name, ticked in ticks.items() if ticked]
        if instead := _copy_instead(path):
            name, advice = instead
            self._show_test_form(name, facts, advice)
            return
        try:
            self.table.save_as_test(path, facts, overwrite=str(path) == replacing)
        except FileExists:
            self._show_test_form(file, facts, _replace_question(path, self.save_test))
        else:
            self.state.dialog = None
            self.state.say(f"Saved. To run it: workbench check {path}")

    @anytime
    def code(self) -> None:
        self.state.dialog = "This position as code", copyable(self.table.as_code())

    @anytime
    def download(self) -> None:
        link = download_link(f"my-{self.table.game}.yaml", self.table.as_yaml().encode())
        self.state.dialog = "This game as a file", h("p", link)

    # Opening

    @anytime
    def gallery(self, game: str) -> None:
        refuse_if_served()
        games = [
            button(one.title, self.gallery, one.name, aria_pressed=one.name == game)
            for one in all_games()
        ]
        tiles = [self._tile(e) for e in find_scenarios(self.table.path) if e.game in (game, "")]
        self.state.dialog = "Scenarios", join(h("div.wrap", games), h("div.gallery", tiles))

    def _tile(self, tile: ScenarioTile) -> Html:
        picture = h("img", src=tile.picture, alt="") if tile.picture else None
        caption = [h("b", tile.title), h("span.hint", tile.path.name)]
        return button([picture, caption], self.open, False, str(tile.path))

    @anytime
    def open(self, sure: bool, file: str) -> None:
        path = shortened(typed_path(file))
        path = path if path.is_file() else with_ending(path, SCENARIO_ENDINGS)
        if sure or not self.autosave.unsaved:
            self._replace_table(path)
        else:
            self._ask(f"open {path}", self.open, True, file)

    @anytime
    def new(self, game: str, sure: bool = False) -> None:
        if sure or not self.autosave.unsaved:
            seats, count = find_game(game).seats, len(self.table.players)
            seed = random.SystemRandom().randrange(_SEEDS)  # whatever a cell has seeded
            players = count if count in seats else seats[0]
            self._replace_table({"game": game, "players": players, "seed": seed})
        else:
            self._ask("deal a new game", self.new, game, True)

    def _ask(self, purpose: str, handler: Handler, *arguments: object) -> None:
        drop = button("Drop them", handler, *arguments, look="primary")
        self.state.say(f"This table has unsaved changes. To {purpose}: ", drop)

    def _replace_table(self, source: ScenarioSource) -> None:
        """Dropped work is offered no more, but stays for a time among the recent work."""
        table, autosave = self.table, self.autosave
        with contextlib.suppress(WorkbenchError):  # the user has let it go
            autosave.keep_now()
        dropped = autosave.own
        with warnings.catch_warnings(action="ignore"):  # they are shown below
            table.open(source)
        if dropped:
            autosave.folder.mark_answered(dropped)
        self.tell_failures()
