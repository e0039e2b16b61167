"""The picture that a notebook stores in place of a live table."""

from workbench.engine.play.position import Position
from workbench.markup import h
from workbench.render.svg import data_uri
from workbench.render.table import table_picture
from workbench.render.text import position_text
from workbench.render.wording import SPECTATOR


def placeholder(position: Position, *, autosaves: bool) -> dict[str, str]:
    """A display bundle with only the cards that lie face up for all.

    The viewer can change after it is sent, and a reloaded page takes no update to an old output.
    """
    svg = table_picture(position, seat=SPECTATOR)
    picture = h("img", src=data_uri(svg), alt="The table", style="max-width:100%")
    advice = h(
        "p",
        h("b", "This is only a picture of the start. To play, run the cells up to this one."),
        " Any unsaved work is safe, and will be offered back." if autosaves else None,
    )
    return {
        "text/plain": position_text(position, SPECTATOR),
        "text/html": h("div.placeholder", advice, picture),
    }
