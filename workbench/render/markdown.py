"""A designer's Markdown as HTML that runs no script and fetches nothing."""

from functools import cache
from urllib.parse import urlsplit

from markdown_it import MarkdownIt

from workbench.markup import Html

_SAFE_SCHEMES = ("", "http", "https", "mailto")


class _SafeMarkdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        try:
            return urlsplit(url.strip()).scheme in _SAFE_SCHEMES
        except ValueError:
            return False


@cache
def _parser() -> MarkdownIt:
    return (
        _SafeMarkdown("commonmark", {"html": False})
        .enable(["table", "strikethrough"])
        .disable("image")
    )


def markdown_html(text: str) -> Html:
    """Raw HTML stays text, an image becomes a link, and a link opens beside the page."""
    rendered: str = _parser().render(text)
    return Html(rendered.replace("<a href=", '<a target="_blank" rel="noopener noreferrer" href='))
