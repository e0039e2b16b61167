"""Reading a card's art from its deck's folder. Only pixels that we encoded anew are passed on."""

from __future__ import annotations

import io
import re
import stat
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, NamedTuple

from workbench.engine.model.cards import Card
from workbench.errors import WorkbenchError
from workbench.text import plural, quote

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_BYTES, MOST_PIXELS = 20_000_000, 40_000_000

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")
_NOT_A_PICTURE = "is not a PNG, JPEG, WebP, GIF or BMP picture"
_FILE_NAME = re.compile(r".*\.[a-z]\w{1,3}|.*://.*|\S*[/\\]\S*", re.IGNORECASE | re.DOTALL)
_PRINT_SIZE, _SCREEN_SIZE = (720, 480), (270, 180)
_MOST_LISTED = 5

_reported: set[tuple[Path | None, str]] = set()
_supplied: dict[str, Art | None] = {}


class UnusableArt(WorkbenchError):
    """A card's `art` names a file that cannot or may not be shown."""


class ArtFile(NamedTuple):
    """A file within a deck's folder, in one state."""

    path: Path
    size: int
    modified: int  # in nanoseconds


@dataclass(frozen=True)
class Art:
    """A picture as two JPEG files. `aspect` is its width over its height."""

    for_print: bytes = field(repr=False)
    for_screen: bytes = field(repr=False)
    aspect: float

    def size_within(self, width: float, height: float) -> tuple[float, float]:
        """The largest size at which all of the picture shows."""
        height = min(height, width / self.aspect)
        return height * self.aspect, height


def supply_art(pictures: Mapping[str, Art | None]) -> None:
    """Let these stand for the cards' `art`, where there is neither the deck's folder nor Pillow."""
    _supplied.update(pictures)


def read_art(cell: str, folder: Path | None) -> Art | None:
    """The picture that a card's `art` names, or None if it is empty or only describes one."""
    if cell in _supplied:
        return _supplied[cell]
    file = find_art(cell, folder)
    if file is None:
        return None
    art = _read(file)
    if isinstance(art, str):
        raise _unusable(cell, art)
    return art


def find_art(cell: str, folder: Path | None) -> ArtFile | None:
    """As `read_art`, but with only the checks that need not open the file."""
    if cell in _supplied or not _FILE_NAME.fullmatch(cell):
        return None
    written = PureWindowsPath(cell)  # which takes both kinds of slash
    if written.anchor or ":" in cell or ".." in written.parts:
        raise _unusable(cell, "is not a path within the deck's folder")
    if folder is None:
        raise _unusable(cell, "cannot be found, as the deck did not come from a file")
    if written.suffix.lower() not in _SUFFIXES:
        raise _unusable(cell, _NOT_A_PICTURE)
    try:
        path = folder.joinpath(*written.parts).resolve()
        status = path.stat() if path.is_relative_to(folder.resolve()) else None
    except FileNotFoundError:
        raise _unusable(cell, "is missing") from None
    except (OSError, ValueError, RuntimeError):  # the last is for a loop of links
        raise _unusable(cell, "cannot be read") from None
    if status is None:
        raise _unusable(cell, "is a link that leads out of the deck's folder")
    if not stat.S_ISREG(status.st_mode):
        raise _unusable(cell, "is not an ordinary file")
    if status.st_size > MOST_BYTES:
        raise _unusable(cell, f"is over the limit of {MOST_BYTES // 10**6} MB")
    return ArtFile(path, status.st_size, status.st_mtime_ns)


def _unusable(cell: str, cause: str) -> UnusableArt:
    return UnusableArt(f"The art {quote(cell)} {cause}.")


@lru_cache(maxsize=512)
def _read(file: ArtFile) -> Art | str:
    """The picture, or else what is wrong with it, so that a bad file is not decoded again."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    too_large = f"is over the limit of {MOST_PIXELS // 10**6} million pixels"
    try:
        with (
            warnings.catch_warnings(action="ignore"),  # Pillow's own, about size and metadata
            Image.open(file.path, formats=_FORMATS) as image,
        ):
            if image.width * image.height > MOST_PIXELS:
                return too_large
            image.draft(None, (2 * max(_PRINT_SIZE),) * 2)
            picture = _on_white(ImageOps.exif_transpose(image))
    except Image.DecompressionBombError:
        return too_large
    except UnidentifiedImageError:
        return _NOT_A_PICTURE
    except Exception:  # Pillow's decoders raise errors of many classes
        return "is damaged or cannot be read"
    aspect = picture.width / picture.height
    return Art(_jpeg(picture, _PRINT_SIZE, 92), _jpeg(picture, _SCREEN_SIZE, 72), aspect)


def _on_white(image: Image) -> Image:
    """The pixels alone, without transparency or metadata."""
    from PIL import Image

    if image.mode.startswith("I"):  # 16-bit grey, which converting would clip
        image = image.point(lambda level: level / 257)
    layer, paper = image.convert("RGBA"), Image.new("RGB", image.size, "white")
    paper.paste(layer, mask=layer)
    return paper


def _jpeg(picture: Image, size: tuple[int, int], quality: int) -> bytes:
    """Shrink `picture` in place to fit `size`, and encode it."""
    picture.thumbnail(size)
    picture.save(file := io.BytesIO(), "JPEG", quality=quality, optimize=True)
    return file.getvalue()


def unfound_art(cards: Iterable[Card], folder: Path | None) -> dict[str, str]:
    """Why `find_art` refuses a card's art, by the card's name."""
    faults = {}
    for card in cards:
        try:
            find_art(card.art, folder)
        except UnusableArt as error:
            faults[card.name] = str(error)
    return faults


def warn_of_art(faults: Mapping[str, str]) -> None:
    """Give one warning for the faults of all these cards, if there are any."""
    if not faults:
        return
    lines = [f"{name}: {fault}" for name, fault in faults.items()]
    if len(lines) > _MOST_LISTED + 1:
        lines[_MOST_LISTED:] = [f"And {len(lines) - _MOST_LISTED} more."]
    heading = f"Our drawing is shown in place of the art of {plural(len(faults), 'card')}."
    warnings.warn("\n  ".join([heading, *lines]), stacklevel=4)


def warn_of_art_once(faults: Mapping[str, str], folder: Path | None) -> None:
    """As `warn_of_art`, for what is drawn again and again. A fault is not reported twice."""
    new = {name: fault for name, fault in faults.items() if (folder, fault) not in _reported}
    _reported.update((folder, fault) for fault in new.values())
    warn_of_art(new)
