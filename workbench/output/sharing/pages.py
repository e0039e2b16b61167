"""What every exported page has: its template, its content security policy, and its file."""

import base64
import hashlib
import json
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import resources
from pathlib import Path

import jinja2

from workbench.errors import WorkbenchError
from workbench.formats.files.atomic import FileExists, check_target, write_atomically
from workbench.markup import Html, escape

_SIGNATURE = '<meta name="generator" content="card-workbench">'
_POLICY = {
    "default-src": "'none'",
    "style-src": "'unsafe-inline'",
    "img-src": "data: blob:",
    "base-uri": "'none'",
    "form-action": "'none'",
}


@cache
def _templates(package: str) -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.PackageLoader(each) for each in (package, __package__)]),
        autoescape=True,
        finalize=escape,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def static(name: str, package: str = __package__) -> str:
    return resources.files(package).joinpath("static", name).read_text("utf-8")


def data_uri(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def render_page(
    name: str,
    *,
    scripts: Sequence[str],
    data: object,
    style: str = "",
    package: str = __package__,
    allow: Mapping[str, str] | None = None,
    **fields: object,
) -> str:
    """The template `name` of `package`, with its style sheet.

    Only `scripts` may run; they can read `data`. `allow` adds to the content security policy.
    """
    digests = (base64.b64encode(hashlib.sha256(s.encode()).digest()).decode() for s in scripts)
    policy = _POLICY | {"script-src": " ".join(f"'sha256-{d}'" for d in digests) or "'none'"}
    for directive, sources in (allow or {}).items():
        policy[directive] = f"{policy.get(directive, '')} {sources}".strip()
    written = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    template = _templates(package).get_template(f"{name}.html")
    return template.render(
        signature=Html(_SIGNATURE),
        policy=Html("; ".join(map(" ".join, policy.items()))),
        style=Html(static("page.css") + static(f"{name}.css", package) + style),
        scripts=[Html(script) for script in scripts],
        data=Html(written.replace("<", "\\u003c")),
        **fields,
    )


def check_page_target(path: Path, source: Path | None, overwrite: bool) -> None:
    """Refuse, before the work begins, a path that would lose something or cannot be written."""
    check_target(path, source)
    if path.suffix.lower() not in ("", ".html", ".htm"):
        raise WorkbenchError(f"An export is a web page, so {path} should end in .html.")
    if not path.exists():
        return
    with path.open("rb") as file:
        opening = file.read(500)
    if opening and _SIGNATURE.encode() not in opening and not overwrite:
        raise FileExists(
            f"{path} already exists, and is not an earlier export."
            " Use overwrite=True, or --overwrite, to replace it."
        )


def write_page(path: Path, page: str) -> None:
    write_atomically(path, page.encode(errors="replace"))
