"""A small deck, and ways to write it down."""

import csv
import io
import warnings
import zipfile

import openpyxl
import pytest

import workbench as wb

HEADER = ["name", "kind", "count", "text", "source"]
CELLS = [
    ["Goal A", "goal", 4, "Have 20 yellow", "described"],
    ["Café Señor", "hoarder", 3, "Gain 1 red | Anytime, Pay 2 red: Look at a player's goal", ""],
    ["Dragon's Hoard", "action", 2, "Gain 2 blue. Draw 1", "mine"],
]
ROWS = [dict(zip(HEADER, cells, strict=True)) for cells in CELLS]


def delimited(rows=(HEADER, *CELLS), **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return text.getvalue()


def workbook(rows=(HEADER, *CELLS), adjust=lambda book: None):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    adjust(book)
    book.save(file)
    return file.getvalue()


def written(folder, content, name="deck.csv"):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def refusal(source, **options):
    with pytest.raises(wb.InvalidInput) as caught:
        wb.load_deck(source, **options)
    return caught.value


def loaded(source, **options):
    """The deck, and its warnings as one text."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        deck = wb.load_deck(source, **options)
    return deck, "\n".join(str(warning.message) for warning in caught)


def counts(deck):
    return {card.name: card.count for card in deck}


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(named):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in named.items():
            archive.writestr(name, part)
    return file.getvalue()
