"""The message under the table, and the dialog that is laid over it."""

from workbench.markup import Content, h
from workbench.ui.controls import button
from workbench.widgets.bench.sections.base import Section, anytime


class Overlays(Section):
    name = "overlays"
    safe_for_seats = True

    def draw(self) -> Content:
        return self.state.message.draw(self.dismiss) if self.state.message else None

    def draw_dialog(self) -> Content:
        if self.state.dialog is None:
            return None
        title, page = self.state.dialog
        close = button("Close", self.close_dialog, aria_keyshortcuts="Escape")
        heading = h("div.row", h("b.grow.clip", title), close)
        return h("div.window", heading, h("div.scroll", page, data_key=title), role="dialog")

    @anytime
    def dismiss(self) -> None:
        self.state.message = None

    @anytime
    def close_dialog(self) -> None:
        self.state.dialog = None
