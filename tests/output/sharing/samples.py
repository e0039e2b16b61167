"""Small tables and notebooks to export, and ways to read a page without a browser."""

import base64
import json
import random
import re
import zlib

import nbformat

import workbench as wb

SCENARIO = {
    "game": "pairs",
    "title": "Two ways",
    "notes": "Ann has a *choice*.",
    "phase": "act",
    "players": [
        {"name": "Ann", "age": 30, "table": ["9C", "4D", "4K", "2K"], "hand": ["9H", "8D"]},
        {"name": "Bo", "age": 40, "table": ["2H", "7C"], "hand": ["QD"]},
    ],
    "draw": ["3H", "KD"],
    "rules": {"award": "none"},
}


def branching_table():
    """Ann matches her nines and then her fours, and Bo draws. In a branch, the fours go first."""
    table = wb.load(SCENARIO)
    table.play("match 4K with 4D")
    table.name_line("Fours first")
    table.undo()
    table.play("match 9H with 9C")
    table.note("The nines are **safe**.")
    for move in ("match 4K with 4D", "done", "draw"):
        table.play(move)
    return table


def random_game(game, seed, moves):
    table, random_bits = wb.deal(game, players=3, seed=seed), random.Random(seed)
    while table.node.step < moves and table.moves():
        table.cursor.make(random_bits.choice(table.moves()))
    return table


def write_notebook(path, *cells):
    """A string is a code cell."""
    made = [nbformat.v4.new_code_cell(c) if isinstance(c, str) else c for c in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=made), path)
    return path


def showing(*bundles, source="pass"):
    """A code cell that has been run, and has these stored outputs."""
    outputs = [nbformat.v4.new_output("display_data", data) for data in bundles]
    return nbformat.v4.new_code_cell(source, outputs=outputs, execution_count=1)


class Page:
    """An exported scenario, with all that is packed in it unpacked."""

    def __init__(self, path):
        self.html = path.read_text("utf-8")
        self.data = json.loads(re.search('application/json">(.*?)</script>', self.html)[1])
        self.steps = self.data["steps"]
        packed = re.search('data:application/yaml;base64,([^"]*)', self.html)[1]
        self.scenario = base64.b64decode(packed).decode()
        self.drawings = {
            shape: _unpack(bundles) for shape, bundles in self.data["drawings"].items()
        }

    @property
    def everything(self):
        drawn = [drawing for drawings in self.drawings.values() for drawing in drawings]
        return "\n".join([re.sub(r"[\w+/]{80,}", "", self.html), self.scenario, *drawn])


def _unpack(bundles):
    def join(parts, number):
        part = parts[number]
        return part if isinstance(part, str) else "".join(join(parts, each) for each in part)

    unpacked = (json.loads(zlib.decompress(base64.b64decode(bundle))) for bundle in bundles)
    return [join(bundle["parts"], whole) for bundle in unpacked for whole in bundle["wholes"]]
