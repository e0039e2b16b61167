"""Random valid decks that use the whole card-text language."""

import random

from workbench.engine.model.cards import Card
from workbench.errors import WorkbenchError
from workbench.games.hoarders.deck import read_card
from workbench.games.hoarders.text import phrases

COLOURS = ("yellow", "blue", "red")
AWKWARD = ("Miner", "Miner 2", "Give and Take", "Carry on", "King's Man", "Taking", "3 Red", "Ælf")


def filled(chance, phrase):
    """A phrase of the manual with a number for N, and a colour for COLOUR."""
    words = {"N": str(chance.randint(1, 3)), "COLOUR": chance.choice(COLOURS)}
    return " ".join(words.get(w.strip(",:"), w.strip(",:")) for w in phrase.split())


def _sometimes(chance, share, options):
    return [filled(chance, chance.choice(options))] if chance.random() < share else []


def _shown(table):
    return [phrase.shown for phrase in table]


def _sentence(chance):
    condition = [f"{c}," for c in _sometimes(chance, 0.15, phrases.CONDITIONS_SHOWN)]
    effect = filled(chance, chance.choice(phrases.EFFECTS_SHOWN))
    return " ".join([*condition, effect, *_sometimes(chance, 0.15, _shown(phrases.MULTIPLIERS))])


def _ability(chance, kind):
    timing = _sometimes(chance, 0.6 if kind == "hoarder" else 0, _shown(phrases.TIMINGS))
    cost = _sometimes(chance, 0.35, _shown(phrases.COSTS))
    sentences = ". ".join(_sentence(chance) for _ in range(chance.choice((1, 1, 2, 3))))
    return " ".join([*(f"{t}," for t in timing), *(f"{c}:" for c in cost), sentences])


def _text(chance, kind):
    if kind == "goal":
        return filled(chance, chance.choice(phrases.GOALS_SHOWN).replace("N", "15"))
    if kind == "restriction":
        return filled(chance, chance.choice(phrases.BANS).shown)
    count = chance.randint(1, 3) if kind == "hoarder" else 1
    return " | ".join(_ability(chance, kind) for _ in range(count))


def _valid_text(chance, kind):
    while True:
        try:
            return read_card(Card("Any", kind, text=_text(chance, kind))).text
        except WorkbenchError:
            continue


def random_deck(seed):
    """The rows of a deck that any number of players can be dealt."""
    chance = random.Random(seed)
    kinds = ["goal"] * 3 + ["hoarder"] * 9 + ["restriction"] * 3 + ["action", "reaction"] * 6
    names = [*AWKWARD, *(f"Card {n}" for n in range(len(kinds) - len(AWKWARD)))]
    chance.shuffle(names)
    return [
        {
            "name": name,
            "kind": kind,
            "count": chance.randint(2, 4),
            "text": _valid_text(chance, kind),
        }
        for name, kind in zip(names, kinds, strict=True)
    ]
