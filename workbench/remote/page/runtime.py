"""Getting Pyodide, the Python that runs in a browser, from its makers' npm package."""

import base64
import hashlib
import http.client
import io
import os
import re
import ssl
import tarfile
import urllib.error
import urllib.request
import zipfile
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

import certifi

from workbench.engine.backend.code_cache import cache_folder
from workbench.errors import WorkbenchError
from workbench.formats.files.atomic import write_atomically
from workbench.tasks.progress import Progress

VERSION = "314.0.8"
# As `npm view pyodide@VERSION dist.integrity` prints it.
INTEGRITY = (
    "sha512-74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB"
    "+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
DEFAULT_REGISTRY = "https://registry.npmjs.org"
TARBALL = f"pyodide-{VERSION}.tgz"
LIBRARY = "python_stdlib.zip"
FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", LIBRARY, "pyodide-lock.json")

_MOST_BYTES = 10_000_000
_TIMEOUT_SECONDS = 30
_REGISTRY_LINE = re.compile(r"""^[ \t]*registry[ \t]*=[ \t]*["']?([^\s"']+)""", re.MULTILINE)
_OTHER_WAY = (
    f"Get {TARBALL} another way, as with `npm pack pyodide@{VERSION}` on any machine,"
    " and name it with --runtime, or runtime=."
)


def runtime_files(tarball: Path | None = None) -> dict[str, bytes]:
    """The `FILES`, from `tarball`, the cache or the registry. Only the pinned release is taken."""
    with tarfile.open(fileobj=io.BytesIO(_tarball(tarball))) as archive:
        members = ((each.name.removeprefix("package/"), each) for each in archive)
        wanted = ((name, archive.extractfile(each)) for name, each in members if name in FILES)
        return {name: file.read() for name, file in wanted if file}


def with_library_unzipped(files: dict[str, bytes]) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """`files` with an empty zip for the standard library, and the files that were in it.

    Python compiles a module twice to import it from a zip, and loose files also compress better.
    """
    zipfile.ZipFile(empty := io.BytesIO(), "w").close()
    with zipfile.ZipFile(io.BytesIO(files[LIBRARY])) as library:
        members = (each for each in library.infolist() if not each.is_dir())
        loose = {each.filename: library.read(each) for each in members}
    return files | {LIBRARY: empty.getvalue()}, loose


def _tarball(given: Path | None) -> bytes:
    cached = cache_folder() / TARBALL
    if given is None and cached.is_file() and _is_pinned(data := _read(cached)):
        return data
    data = _download() if given is None else _read(given)
    if not _is_pinned(data):
        source = given or "What the registry sent"
        raise WorkbenchError(f"{source} is not Pyodide {VERSION}: its hash differs. {_OTHER_WAY}")
    write_atomically(cached, data)
    return data


def _is_pinned(data: bytes) -> bool:
    return f"sha512-{base64.b64encode(hashlib.sha512(data).digest()).decode()}" == INTEGRITY


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(_MOST_BYTES)
    except OSError as error:
        raise WorkbenchError(f"Cannot read {path}: {error.strerror}.") from None


def _download() -> bytes:
    registry = configured_registry()
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())  # some Pythons on macOS have no roots
    data = bytearray()
    try:
        address = f"{registry}/pyodide/-/{TARBALL}"
        with (
            urllib.request.urlopen(address, timeout=_TIMEOUT_SECONDS, context=context) as response,
            Progress("Downloading Pyodide, once", response.length, "bytes") as progress,
        ):
            while len(data) < _MOST_BYTES and (chunk := response.read(2**16)):
                data += chunk
                progress.advance(len(chunk))
    except urllib.error.HTTPError as error:
        error.close()
        raise _failure(registry, f"it answered {error.code} {error.reason}") from None
    except (OSError, http.client.HTTPException) as error:
        raise _failure(registry, getattr(error, "reason", error)) from None
    return bytes(data)


def _failure(registry: str, cause: object) -> WorkbenchError:
    return WorkbenchError(
        f"The page needs Pyodide, which cannot be downloaded from {registry}: {cause}. {_OTHER_WAY}"
    )


def configured_registry() -> str:
    """The registry that npm would use. A login is left out, so no message can show it."""
    address = next(_registry_settings(), DEFAULT_REGISTRY)
    try:
        parts = urlsplit(address)
    except ValueError:
        parts = None
    if not (parts and parts.scheme in ("http", "https") and parts.hostname):
        raise WorkbenchError(f"npm's setting for its registry is not a web address. {_OTHER_WAY}")
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path.rstrip('/')}"


def _registry_settings() -> Iterator[str]:
    """In npm's order: the environment, the project's .npmrc, and the user's."""
    environment = {name.lower(): value for name, value in os.environ.items() if value}
    if "npm_config_registry" in environment:
        yield environment["npm_config_registry"]
    for name in (".npmrc", environment.get("npm_config_userconfig", "~/.npmrc")):
        if (path := Path(name).expanduser()).is_file():
            settings = _REGISTRY_LINE.findall(_read(path).decode("utf-8-sig", "replace"))
            yield from map(os.path.expandvars, settings[-1:])
