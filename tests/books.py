"""Reading a game's rule book, and holding it to what every book must be."""

import itertools
import re

from workbench.engine.model.book import passages_in
from workbench.engine.model.registry import find_game
from workbench.kit import Choice
from workbench.output.printing.contents import setup_for


def book_of(game, rules=None, deck=None):
    setup = setup_for(game, deck, rules or {})
    return setup.game.write_book(setup)


def text_of(game, rules=None, deck=None):
    """All its passages, and then its reference card."""
    book = book_of(game, rules, deck)
    passages = (*book.passages(), *passages_in(book.reference))
    return " ".join(f"{passage.lead} {passage.text}".strip() for passage in passages)


def variants(game, *names):
    """Every combination of the values that are worth trying for these switches."""
    samples = {  # without any rules in Python that another test has left defined
        switch.name: Choice.samples(switch) if isinstance(switch, Choice) else switch.samples()
        for switch in find_game(game).switches
    }
    values = itertools.product(*(samples[name] for name in names))
    return [dict(zip(names, each, strict=True)) for each in values]


def slips(game, text):
    """Whatever in `text` is a designer's word, or a seam where sentences were put together."""
    game = find_game(game)
    names = [rule.id for rule in game.rules]
    for switch in game.switches:
        names += (word for word in (switch.name, *map(str, switch.samples())) if "_" in word)
    seams = r"\b(?:None|True|False|switch|default)\b|[{}]| [.,†]|††|\.\.|,\.|(?<![\d,])1 [a-zH]+s\b"
    return re.findall(rf"\b(?:{'|'.join(map(re.escape, names))})\b|{seams}", text)


def check_phrases(game, name, phrases, base=None):
    """Each value of the switch `name` brings its own `phrases`, and none of the other values'."""
    values = [rules[name] for rules in variants(game, name)]
    assert len(values) == len(phrases), "each value needs its phrases"
    for value, own in zip(values, phrases, strict=True):
        text = text_of(game, {**(base or {}), name: value})
        found = {phrase for each in phrases for phrase in each.split("|") if phrase in text}
        assert found == set(own.split("|")), value
        assert slips(game, text) == []
