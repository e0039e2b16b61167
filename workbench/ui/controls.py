"""Buttons, menus and fields as HTML."""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

from workbench.markup import Content, Html, h

Handler: TypeAlias = Callable[..., None]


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
