"""Deck sheets and a saved object for Tabletop Simulator.

The format is described at https://kb.tabletopsimulator.com/custom-content/save-file-format/ and,
for sheets, on that site's pages "Custom Deck" and "Asset Creation".
"""

import hashlib
import itertools
import json
import math
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from PIL import Image

from workbench.output.printing.faces import CARD_HEIGHT, CARD_WIDTH
from workbench.output.printing.images import png
from workbench.render.cards import CardFace

SAVED_OBJECT = "tabletop-simulator.json"

_MOST_COLUMNS, _MOST_ROWS, _LONGEST_SIDE = 10, 7, 4096
_FACES_A_SHEET = _MOST_COLUMNS * _MOST_ROWS - 1  # the last slot shows in place of a hidden card
_IDS_A_SHEET = 100
_SLOT_WIDTH = _LONGEST_SIDE // _MOST_COLUMNS
_SLOT = _SLOT_WIDTH, round(_SLOT_WIDTH * CARD_HEIGHT / CARD_WIDTH)
_FACE_DOWN = {
    "posX": 0.0,
    "posY": 1.0,
    "posZ": 0.0,
    "rotX": 0.0,
    "rotY": 180.0,
    "rotZ": 180.0,
    "scaleX": 1.0,
    "scaleY": 1.0,
    "scaleZ": 1.0,
}


def tabletop_files(
    faces: Sequence[CardFace],
    pictures: Iterable[Image.Image],
    back: Image.Image,
    folder: Path,
    title: str,
    notice: str,
) -> dict[str, bytes]:
    """The files for `folder`, by name. `pictures` has one for each of `faces`."""
    files: dict[str, bytes] = {}

    def address(stem: str, image: Image.Image) -> str:
        # The game caches a picture by its address, so a changed one needs a new name.
        content = png(image)
        name = f"{stem}-{hashlib.sha256(content).hexdigest()[:8]}.png"
        files[name] = content
        return f"file:///{(folder / name).as_posix().removeprefix('/')}"

    back_address = address("back", back)
    sheets = {
        number: {
            "FaceURL": address(f"sheet-{number}", sheet),
            "BackURL": back_address,
            "NumWidth": sheet.width // _SLOT[0],
            "NumHeight": sheet.height // _SLOT[1],
            "BackIsHidden": True,
            "UniqueBack": False,
        }
        for number, sheet in enumerate(_sheets(pictures, back), start=1)
    }
    saved = {"SaveName": title, "ObjectStates": [_deck(faces, sheets, title, notice)]}
    return files | {SAVED_OBJECT: json.dumps(saved, indent=2).encode()}


def _sheets(pictures: Iterable[Image.Image], back: Image.Image) -> Iterator[Image.Image]:
    """Each sheet is as small as its cards allow, but has at least two rows and two columns."""
    slots = (picture.resize(_SLOT, Image.Resampling.LANCZOS) for picture in pictures)
    while batch := list(itertools.islice(slots, _FACES_A_SHEET)):
        rows = max(2, math.ceil((len(batch) + 1) / _MOST_COLUMNS))
        columns = max(2, math.ceil((len(batch) + 1) / rows))
        sheet = Image.new("RGB", (columns * _SLOT[0], rows * _SLOT[1]), "white")
        hidden = rows * columns - 1, back.resize(_SLOT, Image.Resampling.LANCZOS)
        for index, picture in (*enumerate(batch), hidden):
            row, column = divmod(index, columns)
            sheet.paste(picture, (column * _SLOT[0], row * _SLOT[1]))
        yield sheet


def _deck(
    faces: Sequence[CardFace], sheets: dict[int, Any], title: str, notice: str
) -> dict[str, Any]:
    cards = []
    for index, face in enumerate(faces):
        earlier_sheets, slot = divmod(index, _FACES_A_SHEET)
        number = earlier_sheets + 1
        card = _object("Card", face.card.name, "")
        card |= {"CardID": number * _IDS_A_SHEET + slot, "CustomDeck": {number: sheets[number]}}
        cards += [card] * face.card.count
    if len(cards) == 1:  # the game has no deck of one card
        return cards[0] | {"Description": _plain(notice)}
    return _object("DeckCustom", title, notice) | {
        "DeckIDs": [card["CardID"] for card in cards],
        "CustomDeck": sheets,
        "ContainedObjects": cards,
    }


def _object(kind: str, name: str, description: str) -> dict[str, Any]:
    return {
        "Name": kind,
        "Transform": _FACE_DOWN,
        "Nickname": _plain(name),
        "Description": _plain(description),
        "ColorDiffuse": {"r": 0.7, "g": 0.7, "b": 0.7},
        "HideWhenFaceDown": True,
        "Hands": kind == "Card",
    }


def _plain(text: str) -> str:
    """The game would take square brackets for formatting."""
    return text.replace("[", "(").replace("]", ")")
