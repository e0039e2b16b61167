"""Art in SVG, and taking it out again so that many drawings on one page share each picture."""

import base64
import re
from collections.abc import Iterable
from functools import lru_cache

from workbench.markup import Html
from workbench.render.cards.art import Art
from workbench.render.svg import document, tag

_DEFINITION = re.compile(r'<g id="\w+"><image [^>]*/></g>')


@lru_cache(maxsize=512)
def art_image(art: Art) -> Html:
    """The picture, stretched over the unit box, to be used through `Definitions`."""
    address = f"data:image/jpeg;base64,{base64.b64encode(art.for_screen).decode()}"
    return tag("image", href=address, width=1, height=1, preserveAspectRatio="none")


def split_art(markup: str) -> tuple[Html, list[Html]]:
    """`markup` without the definitions of its art, and those, which `art_library` can hold."""
    found = dict.fromkeys(_DEFINITION.findall(markup))
    return Html(_DEFINITION.sub("", markup) if found else markup), [Html(each) for each in found]


def art_library(definitions: Iterable[Html]) -> Html:
    """An element that takes no room, and supplies art to the other drawings on its page."""
    return document(0, 0, tag("defs", definitions), aria_hidden=True, style="position:absolute")
