"""HTML for the bench. A plain string is always escaped; only `Html` is taken as markup."""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

from workbench.render.svg import escape

Content: TypeAlias = "str | Iterable[Content] | None"
Handler: TypeAlias = Callable[..., None]

_VOID = ("input", "img")


class Html(str):
    """Markup that is known to be safe."""


def join(*contents: Content) -> Html:
    return Html("".join(map(_written, contents)))


def _written(content: Content) -> str:
    if isinstance(content, str):
        return content if isinstance(content, Html) else escape(content)
    return "" if content is None else join(*content)


def h(selector: str, /, *contents: Content, **attributes: object) -> Html:
    """An element. `div.row.wide` has the classes `wb-row` and `wb-wide`, and `aria_label` is
    written `aria-label`. An attribute of None or False is left out.
    """
    name, *classes = selector.split(".")
    attributes["class"] = " ".join(f"wb-{word}" for word in classes if word) or None
    written = "".join(
        f' {key.replace("_", "-")}="{escape("true" if value is True else value)}"'
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    return Html(f"<{name}{written}>" + ("" if name in _VOID else f"{join(*contents)}</{name}>"))


def call(handler: Any, *arguments: object) -> str:
    """What the browser sends back to have a section's action carried out."""
    return json.dumps([f"{handler.__self__.name}.{handler.__name__}", *arguments])


def button(
    text: Content, handler: Handler, *arguments: object, look: str = "", **attributes: object
) -> Html:
    return h(f"button.{look}", text, type="button", data_do=call(handler, *arguments), **attributes)


def submit(text: str, handler: Handler, *arguments: object, look: str = "") -> Html:
    """A button that passes its form's fields to `handler`, by name."""
    return h(f"button.{look}", text, type="submit", data_do=call(handler, *arguments))


def select(
    label: str,
    options: Iterable[str] | Mapping[Any, str],
    chosen: object = None,
    **attributes: object,
) -> Html:
    """A menu of words, or of values with their words."""
    pairs = options.items() if isinstance(options, Mapping) else ((o, o) for o in options)
    entries = (h("option", text, value=value, selected=value == chosen) for value, text in pairs)
    return h("select", entries, aria_label=label, **attributes)


def field(label: str, value: object = "", **attributes: object) -> Html:
    return h("input", aria_label=label, value=value, autocomplete="off", **attributes)


def checkbox(label: str, checked: bool, **attributes: object) -> Html:
    return h("label.check", h("input", type="checkbox", checked=checked, **attributes), label)


def labelled(label: str, control: Content) -> Html:
    return h("label.labelled", h("span", label), control)


def hint(*contents: Content) -> Html:
    return h("p.hint", *contents)
