"""Building HTML and SVG on MarkupSafe. A plain string is always escaped; only `Html` is markup."""

import re
from collections.abc import Iterable
from typing import TypeAlias

import markupsafe

Html: TypeAlias = markupsafe.Markup
Content: TypeAlias = "str | Iterable[Content] | None"

NO_MATH = "tex2jax_ignore mathjax_ignore"  # classes that stop Jupyter from typesetting `$...$`

_VOID = frozenset({"br", "hr", "img", "input", "meta"})
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NEEDS_ESCAPING = re.compile(f"[&<>\"']|{_NOT_XML.pattern}")


def h(selector: str, /, *contents: Content, class_: object = "", **attributes: object) -> Html:
    """An HTML element. `div.row.wide` has the classes `wb-row` and `wb-wide`, and `class_` adds
    classes without that prefix. See `attribute` for the others.
    """
    name, *words = selector.split(".")
    classes = [f"wb-{word}" for word in words if word] + str(class_).split()
    attributes["class"] = " ".join(classes) or None
    start = f"<{name}{''.join(map(attribute, attributes, attributes.values()))}>"
    return Html(start if name in _VOID else f"{start}{_write(contents)}</{name}>")


def join(*contents: Content) -> Html:
    """The contents one after another. Iterables are flattened, and None is left out."""
    return Html(_write(contents))


def escape(value: object) -> Html:
    """`value` as markup. Characters that XML forbids become U+FFFD."""
    return value if isinstance(value, Html) else Html(_escape(str(value)))


def attribute(keyword: str, value: object) -> str:
    """` name="value"`, for a start tag. `aria_label` is written `aria-label`, and `for_` is written
    `for`. True is written `true`, and an attribute of None or False is left out.
    """
    if value is None or value is False:
        return ""
    text = "true" if value is True else _escape(str(value))
    return f' {keyword.rstrip("_").replace("_", "-")}="{text}"'


def _escape(text: str) -> str:
    if not _NEEDS_ESCAPING.search(text):
        return text
    return str(markupsafe.escape(_NOT_XML.sub("\ufffd", text)))


def _write(content: Content) -> str:
    if isinstance(content, str):
        return content if isinstance(content, Html) else _escape(content)
    return "" if content is None else "".join(map(_write, content))
