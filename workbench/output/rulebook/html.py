"""A rule book as HTML, with its pictures as SVG. It has no script, and fetches nothing."""

from collections.abc import Iterator
from importlib import resources

from workbench.engine.model.book import MARK, Passage
from workbench.engine.model.setup import Setup
from workbench.markup import NO_MATH, Content, Html, h, join
from workbench.output.rulebook.composing import EXAMPLE_NAMES, compose
from workbench.output.rulebook.document import BookDocument, Figure, Prose
from workbench.output.rulebook.picture import WIDTH, Emblem, Picture, Rectangle, Shape
from workbench.render import icons, suits, svg

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_PIXELS = 4  # to a millimetre
_CAP_HEIGHT = 0.72


def html_fragment(setup: Setup) -> Html:
    """The whole book as one element with its own styles, for a page that plays `setup`."""
    count = len(setup.names)
    return article(compose(setup.replace(names=EXAMPLE_NAMES[:count]), [count]))


def html_page(document: BookDocument) -> str:
    head = h(
        "head",
        h("meta", charset="utf-8"),
        h("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        h("meta", name="viewport", content="width=device-width, initial-scale=1"),
        h("meta", name="color-scheme", content="light dark"),
        h("title", f"{document.title}: the rules"),
    )
    return f"<!doctype html>\n{h('html', head, h('body', article(document)), lang='en')}\n"


def article(document: BookDocument) -> Html:
    style = resources.files(__package__).joinpath("static", "rulebook.css").read_text("utf-8")
    colours = document.colours
    chapters = (
        h("section", h("h2", each.heading), (_block(block, colours) for block in each.blocks), "\n")
        for each in document.chapters
    )
    reference = h(
        "div.rulebook-card",
        h("h3", document.title),
        (h("p", _passage(passage, colours)) for passage in document.reference),
        h("p.rulebook-note", f"Version {document.version}"),
    )
    return h(
        "article.rulebook",
        h("style", Html(style)),
        h("h1", document.title),
        h("p.rulebook-note", document.subtitle),
        chapters,
        h("section", h("h2", "Reference card"), reference),
        class_=NO_MATH,
    )


def _block(block: Prose | Figure, colours: tuple[str, ...]) -> Html:
    if isinstance(block, Figure):
        return h("figure", picture_svg(block.picture), h("figcaption", block.caption))
    tag = "p" if block.style == "paragraphs" else "li"
    items = (join("\n", h(tag, _passage(passage, colours))) for passage in block.passages)
    listed = items if tag == "p" else h("ol" if block.style == "steps" else "ul", items)
    return join(h("h3", block.heading) if block.heading else None, listed)


def _passage(passage: Passage, colours: tuple[str, ...]) -> Html:
    title = [h("strong", passage.lead), " "] if passage.title else None
    return join(title, _text(passage.text, colours))


def _text(text: str, colours: tuple[str, ...]) -> Iterator[Content]:
    for run, colour in icons.runs(icons.with_icons(text, colours), colours):
        if colour:
            path = svg.tag("path", d=suits.token_path(colour), fill=suits.token_ink(colour))
            yield svg.document(
                1, 1, path, class_="wb-rulebook-token", role="img", aria_label=colour
            )
        else:
            yield h("span.rulebook-note", MARK).join(map(join, run.split(MARK)))


def picture_svg(picture: Picture) -> Html:
    shapes = svg.tag(
        "g", map(_shape, picture.shapes), transform=f"scale({_PIXELS})", stroke_width=0.25
    )
    size = WIDTH * _PIXELS, picture.height * _PIXELS
    return svg.document(*size, shapes, role="img", aria_label=picture.description)


def _shape(shape: Shape) -> Html:
    if isinstance(shape, Rectangle):
        return svg.rect(*shape.box, 1, fill=shape.fill or "none", stroke=shape.edge or None)
    if isinstance(shape, Emblem):
        corner = svg.translate(shape.x - shape.size / 2, shape.y - shape.size / 2)
        return svg.tag(
            "path", d=shape.path, fill=shape.ink, transform=f"{corner}scale({shape.size})"
        )
    return svg.label(
        shape.text,
        shape.x,
        shape.y + shape.size * _CAP_HEIGHT / 2,
        shape.size,
        fill=shape.ink,
        font_weight=700 if shape.bold else None,
        text_anchor="middle" if shape.centred else None,
    )
