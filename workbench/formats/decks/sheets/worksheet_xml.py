"""What openpyxl does not tell of a worksheet: its formulas, its merged cells, and where each lies.

Rows count from 1, as a spreadsheet shows them, and columns from 0.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from xml.parsers import expat

from openpyxl.utils import coordinate_to_tuple, range_boundaries

_TAG = re.compile(rb"""<(?:[^>"']|"[^"]*"|'[^']*')*>""")


@dataclass(frozen=True)
class Area:
    rows: range
    columns: range

    @classmethod
    def parse(cls, reference: str) -> "Area":
        left, top, right, bottom = (edge or 0 for edge in range_boundaries(reference))
        return cls(range(top, bottom + 1), range(left - 1, right))

    def holds(self, row: int, column: int) -> bool:
        return row in self.rows and column in self.columns


@dataclass
class Element:
    """An element lies from byte `start` to `end`, and its content from `opened` to `closing`."""

    name: str  # with its prefix
    attributes: Mapping[str, str]
    start: int
    opened: int
    closing: int = 0
    end: int = 0


@dataclass
class XmlCell:
    element: Element
    has_formula: bool = False
    value: str | None = None
    runs: int = 0  # of text with a format of its own, unless the text is a shared one

    @property
    def type(self) -> str:
        return self.element.attributes.get("t", "n")

    @property
    def lacks_result(self) -> bool:
        """A formula whose result is an empty text has that saved, with the type `str`."""
        return self.has_formula and not self.value and (self.value is None or self.type != "str")


@dataclass
class XmlRow:
    element: Element
    cells: dict[int, XmlCell] = field(default_factory=dict)


class WorksheetXml:
    """`computed` are the areas that one formula fills, and `parts` the root's children by name."""

    def __init__(self, xml: bytes) -> None:
        self.xml = xml
        self.rows: dict[int, XmlRow] = {}
        self.merged: list[Area] = []
        self.computed: list[Area] = []
        self.column_styles: list[tuple[range, str]] = []
        self.parts: dict[str, Element] = {}
        self._open: list[Element] = []
        self._path: tuple[str, ...] = ()
        self._row, self._column = 0, -1
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.CharacterDataHandler = self._text
        self._parser.Parse(xml, True)

    def cell(self, row: int, column: int) -> XmlCell | None:
        return self.rows[row].cells.get(column) if row in self.rows else None

    @property
    def _cell(self) -> XmlCell:
        return self.rows[self._row].cells[self._column]

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        start = self._parser.CurrentByteIndex
        element = Element(name, attributes, start, self._end_of_tag(start))
        self._open.append(element)
        self._path += (name.rpartition(":")[2],)
        place = attributes.get("r")
        match self._path[1:]:
            case (part,):
                self.parts[part] = element
            case ("sheetData", "row"):
                self._row, self._column = int(float(place)) if place else self._row + 1, -1
                self.rows[self._row] = XmlRow(element)
            case ("sheetData", "row", "c"):
                self._column = coordinate_to_tuple(place)[1] - 1 if place else self._column + 1
                self.rows[self._row].cells[self._column] = XmlCell(element)
            case ("sheetData", "row", "c", "v"):
                self._cell.value = ""
            case ("sheetData", "row", "c", "f"):
                self._cell.has_formula = True
                if attributes.get("t") in ("array", "dataTable") and "ref" in attributes:
                    self.computed.append(Area.parse(attributes["ref"]))
            case ("sheetData", "row", "c", "is", "r"):
                self._cell.runs += 1
            case ("mergeCells", "mergeCell"):
                self.merged.append(Area.parse(attributes["ref"]))
            case ("cols", "col") if "style" in attributes:
                columns = range(int(attributes["min"]) - 1, int(attributes["max"]))
                self.column_styles.append((columns, attributes["style"]))

    def _text(self, text: str) -> None:
        if self._path[1:] == ("sheetData", "row", "c", "v"):
            self._cell.value = (self._cell.value or "") + text

    def _end(self, _: str) -> None:
        element, self._path = self._open.pop(), self._path[:-1]
        if self.xml.endswith(b"/>", 0, element.opened):
            element.closing = element.end = element.opened
        else:
            element.closing = self._parser.CurrentByteIndex
            element.end = self._end_of_tag(element.closing)

    def _end_of_tag(self, start: int) -> int:
        tag = _TAG.match(self.xml, start)
        if not tag:
            raise ValueError("The worksheet is not in UTF-8, or has entities of its own.")
        return tag.end()
