"""A small deck, and ways to write it down."""

import csv
import io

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
