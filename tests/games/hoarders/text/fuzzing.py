"""Seeded card texts, mostly faulty, and what must hold for every one of them."""

import itertools
import re
from pathlib import Path

import workbench as wb
from tests.games.hoarders.decks import combined_text
from tests.games.hoarders.text.wordings import SAME
from workbench.engine.model.cards import Card
from workbench.errors import WorkbenchError
from workbench.games.hoarders.deck import read_card, script_of
from workbench.games.hoarders.model.enums import KIND_NAMES
from workbench.games.hoarders.text.patterns import Part, Slot

SHEETS = Path(__file__).parents[3] / "samples" / "sheets"
NAME = "Old Tom"
ODD = ("٣", "²", "½", "ﬁ", "9" * 30, "(s)", "|", "'", "\0", "\u200b", "\n", "(", ")", "{", "OR")
SPELLINGS = {"<numeral>": "1 2 2 3 6", "<icon>": "{R} {B}", "<or>": "or", "<capital-or>": "OR"}
SPELLINGS["<plus>"] = "+"
# How a card may be made of the grammar's parts.
FORMS = {
    "goal": ("GOAL",),
    "hoarder": ("SENTENCE", "OPENING SENTENCE", "TRADE", "TIMING , SENTENCE", "NOTE", "UPKEEP"),
    "restriction": ("OPENING_NOTE", "RESTRICTION_NOTE . NOTE", "TIMING , SENTENCE"),
    "action": ("SENTENCE", "SENTENCE . SENTENCE", "CLAUSE . CLAUSE . SENTENCE", "EFFECT . REPEAT"),
    "reaction": ("TIMING . SENTENCE", "TIMING . EFFECT", "TIMING . EFFECT . SENTENCE"),
}
# With any of these in place of another of its group, a card says something else.
CONTRASTS = (
    ("yellow", "blue", "red"),
    ("{y}", "{b}", "{r}"),
    ("most", "fewest"),
    ("more", "fewer"),
    ("left", "right"),
    ("start", "end"),
    ("gain", "lose"),
    ("gains", "loses"),
    ("draw", "discard"),
    ("hoarder", "action"),
    ("hand", "goal"),
    ("can", "cannot"),
    ("if", "unless"),
    ("heads", "tails"),
    ("even", "odd"),
    ("all", "half"),
)
_OTHER_WORD = {
    one: other for group in CONTRASTS for one, other in itertools.pairwise((*group, group[0]))
}
# Without any of these, a card says something else too.
ESSENTIAL = {
    "cannot",
    "can't",
    "not",
    "don't",
    "no",
    "half",
    "twice",
    "unless",
    "otherwise",
    "nobody",
}
_WORD = re.compile(r"\{[A-Za-z]\}|[A-Za-z']+|[0-9]+")


def real_cards():
    """The kind and text of each card that was written without a generator."""
    decks = (wb.load_deck(sheet, game="hoarders") for sheet in sorted(SHEETS.glob("*.csv")))
    sheets = [(c.kind, c.text.replace(c.name, NAME)) for deck in decks for c in deck]
    return sheets + [(kind, text) for kind in SAME for text in SAME[kind]]


def mutated(chance, cards):
    kind, text = chance.choice(cards)
    words = text.split(" ")
    for _ in range(chance.randint(1, 2)):
        place, others = chance.randrange(len(words) + 1), chance.choice(cards)[1].split(" ")
        new = [chance.choice(ODD if chance.random() < 0.2 else others)] * chance.randrange(2)
        words[place : place + chance.randrange(2)] = new
    return kind, " ".join(words)


def spliced(chance, cards):
    """The first sentences or clauses of one card, and the last of another."""
    (kind, one), (_, other) = chance.sample(cards, 2)
    first, second = (re.split(r"(?<=[.,:\n])", text + ".") for text in (one, other))
    pieces = first[: chance.randint(1, len(first))] + second[chance.randrange(len(second)) :]
    return kind, re.sub(r"\.\s*\.", ".", " ".join(pieces))


def combined(chance, cards):
    kind = chance.choice(KIND_NAMES)
    return kind, combined_text(chance, kind)


def derived(chance, cards):
    kind = chance.choice(KIND_NAMES)
    return kind, derived_text(chance, kind)


def derived_text(chance, kind):
    """A text from the grammar's own patterns, so that each of them is reached."""
    form = chance.choice(FORMS[kind]).split()
    elements = [Slot("", Part.named[word]) if word.isupper() else word for word in form]
    return " ".join(itertools.islice(_words(chance, elements, 0), 60))


def _words(chance, elements, depth):
    for element in elements:
        if isinstance(element, str):
            yield chance.choice(SPELLINGS.get(element, element).split())
        elif isinstance(element, Slot) and element.part.productions and depth < 12:
            yield from _words(chance, chance.choice(element.part.productions).elements, depth + 1)
        elif isinstance(element, list) and (element[-1] or chance.random() < 0.3):
            yield from _words(chance, chance.choice(element), depth)


MAKERS = (mutated, spliced, combined, derived)


def reading(kind, text):
    """What the text means, or None if it is refused."""
    try:
        return script_of(Card(NAME, kind, text=text))
    except WorkbenchError as error:
        if not str(error).endswith((".", "?")):  # a message is whole sentences
            raise
        return None


def changed_texts(text):
    """`text`, with each word that matters changed or dropped in turn."""
    for word in _WORD.finditer(text):
        plain = word[0].lower()
        other = str(int(plain) + 1) if plain.isdigit() else _OTHER_WORD.get(plain)
        if other or plain in ESSENTIAL:
            yield text[: word.start()] + (other or "") + text[word.end() :]


def faults(kind, text):
    """What is wrong with how this text is read. Any error but a refusal is left to rise."""
    script = reading(kind, text)
    if script is None:
        return []
    reads_as = read_card(Card(NAME, kind, text=text)).reads_as
    found = [] if reading(kind, reads_as) == script else [f"does not read back from {reads_as!r}"]
    found += (
        f"reads like {other!r}" for other in changed_texts(text) if reading(kind, other) == script
    )
    return [f"The {kind} {text!r} {fault}" for fault in found]
