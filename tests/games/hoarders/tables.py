"""Short ways to set up a game of Hoarders, and to ask about it."""

import pytest

import workbench as wb
from workbench.engine.query.facts import Facts

NAMES = ("Ann", "Bo", "Cy", "Di")

# The stand-in deck is open to tuning, so the tests bring their own.
CARDS = {
    "Goal A": ("goal", "Have 20 yellow"),
    "Goal B": ("goal", "Have 20 blue"),
    "Goal C": ("goal", "Have 20 red"),
    "Assassin": ("hoarder", "Gain 1 red | Pay 6 red: Remove a hoarder"),
    "Artificer": (
        "hoarder",
        "Exchange 3 of one colour for 3 of another player's | Remove this card: Draw 5",
    ),
    "Leprechaun": ("hoarder", "Discard 1 card from hand or holding: Gain 2 yellow"),
    "Miner": ("hoarder", "Gain 1 yellow | Remove this card: Gain 4 yellow"),
    "Sentry": ("hoarder", "Gain 1 blue | Anytime, Pay 1 blue: Gain 1 red"),
    "No Yellow": ("restriction", "Cannot gain yellow"),
    "No Red": ("restriction", "Cannot gain red"),
    "Convert": ("action", "Convert up to 5 of one colour to another"),
    "Gift": ("action", "Gain 2 of one colour"),
    "Free": ("action", "Remove a restriction"),
    "Raid": ("action", "Discard 1 card: Remove a hoarder"),
    "Peek": ("action", "Look at a player's goal"),
    "Frisk": ("action", "Look at a player's hand"),
    "Swap": ("action", "Swap goals with a player"),
    "Study": ("action", "Draw 2"),
    "Filch": ("reaction", "Steal 2 of one colour"),
}


def rows(cards=None):
    """The test deck, with six copies of each card, and `cards` added."""
    return [
        {"name": name, "kind": kind, "count": 6, "text": text}
        for name, (kind, text) in {**CARDS, **(cards or {})}.items()
    ]


def seated(*players, phase="play", cards=None, **keys):
    """Ann's turn, against at least Bo. Each has Goal A and an empty hand unless told otherwise."""
    players = [*players, {}, {}][: max(2, len(players))]
    listed = [
        {"name": name, "goal": "Goal A", "hand": [], **player}
        for name, player in zip(NAMES, players, strict=False)
    ]
    scenario = {"game": "hoarders", "deck": rows(cards), "phase": phase, "players": listed}
    return wb.load(scenario | keys)


def holding_card(text, ann=None, *others, kind="action", **keys):
    """Ann is about to play `X`, a card with this text."""
    ann = ann or {}
    hand = ["X", *ann.get("hand", [])]
    return seated({**ann, "hand": hand}, *others, cards={"X": (kind, text)}, **keys)


def hoarding_with(text, ann=None, *others, phase="hoard", **keys):
    """Ann has `X` in play, a Hoarder with this text."""
    ann = ann or {}
    hoarders = ["X", *ann.get("hoarders", [])]
    cards = {"X": ("hoarder", text)}
    return seated({**ann, "hoarders": hoarders}, *others, cards=cards, phase=phase, **keys)


def play(table, *moves):
    for move in moves:
        table.play(move)
    return table


def refusal(table, move):
    """The rules that bar `move`."""
    with pytest.raises(wb.IllegalMove) as caught:
        table.play(move)
    return set(caught.value.rules)


def tokens(table, name):
    """Yellow, blue and red."""
    return tuple(table.facts[f"{name}.{colour}"] for colour in ("yellow", "blue", "red"))


def seen_by(table, name, fact):
    return Facts(table.position, table.seat(name))[fact]


def story(table, name="designer"):
    return " ".join(table.log(name).text)


def switch(*expected, **values):
    """A case that exercises these switch values, and expects `expected`."""
    return pytest.param(values, *expected, marks=pytest.mark.switch("hoarders", **values))
