"""Removing from a notebook's HTML all that could run a script or fetch anything."""

import base64
import mimetypes
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import unquote

import nh3

from workbench.markup import Html
from workbench.output.sharing.pages import data_uri

LARGEST_IMAGE = 20_000_000  # bytes

_DRAWING_TAGS = {
    *("svg", "g", "defs", "use", "image", "title", "text", "tspan"),
    *("path", "rect", "circle", "ellipse", "line", "polyline", "polygon"),
}
_ATTRIBUTES = {
    *("class", "id", "style", "title", "role", "aria-label", "width", "height", "viewBox"),
    *("x", "y", "x1", "y1", "x2", "y2", "cx", "cy", "r", "rx", "ry", "d", "points", "transform"),
    *("fill", "fill-opacity", "fill-rule", "opacity", "display", "text-anchor"),
    *("stroke", "stroke-width", "stroke-dasharray", "stroke-linecap", "stroke-linejoin"),
    *("font-family", "font-size", "font-style", "font-weight", "preserveAspectRatio"),
}


def sanitize(html: str, folder: Path, attachments: Mapping[str, Mapping[str, str]]) -> Html:
    """Images from `folder` or `attachments` are embedded. Others leave only their description."""

    def filter_attribute(tag: str, attribute: str, value: str) -> str | None:
        if attribute == "src":
            return _image(value, folder, attachments)
        if attribute == "href" and tag == "image":
            return value if value.startswith("data:image/jpeg;") else None
        if attribute == "href":
            links = ("#", "http:", "https:", "mailto:") if tag == "a" else ("#",)
            return value if value.lower().startswith(links) else None
        return value

    cleaned = nh3.clean(
        html,
        tags=nh3.ALLOWED_TAGS | _DRAWING_TAGS | {"style", "tfoot"},
        clean_content_tags={"script"},
        attributes={**nh3.ALLOWED_ATTRIBUTES, "*": _ATTRIBUTES, "use": {"href"}, "image": {"href"}},
        attribute_filter=filter_attribute,
        url_schemes={"http", "https", "mailto", "data", "attachment"},
    )
    return Html(cleaned)


def stored_image(bundle: Mapping[str, str]) -> str | None:
    """The image among the forms of an output or an attachment, as an address that holds it."""
    if "image/svg+xml" in bundle and "<" in bundle["image/svg+xml"]:
        return data_uri("image/svg+xml", bundle["image/svg+xml"].encode(errors="replace"))
    for kind in ("image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp"):
        try:
            return data_uri(kind, base64.b64decode(bundle[kind]))
        except (KeyError, ValueError):
            continue
    return None


def _image(source: str, folder: Path, attachments: Mapping[str, Mapping[str, str]]) -> str | None:
    if source.startswith("data:image/"):
        return source
    name = unquote(source)
    if name.startswith("attachment:"):
        return stored_image(attachments.get(name.removeprefix("attachment:"), {}))
    kind = mimetypes.guess_type(name)[0] or ""
    # On Windows, a name that starts with two slashes is on another machine.
    if not kind.startswith("image/") or ":" in name or name.startswith(("/", "\\")):
        return None
    try:
        file = folder / name
        fits = file.is_file() and file.stat().st_size <= LARGEST_IMAGE
        return data_uri(kind, file.read_bytes()) if fits else None
    except (OSError, ValueError):
        return None
