"""Two games that differ only in whether Bo holds a Reaction."""

from functools import cache

import workbench as wb

ASKED, SKIPPED = "Alarm", "Research"
STEAL = "use Pickpocket on Cy taking 1 red"


@cache
def _deck():
    text = "Play when another player would steal tokens. Gain 1 red."
    return wb.load_deck("hoarders:plain").add(ASKED, "reaction", text).rows()


def theft(bos_card):
    """Ann can steal from Cy."""
    players = [
        {"name": "Ann", "hoarders": ["Pickpocket"], "hand": []},
        {"name": "Bo", "hand": [bos_card]},
        {"name": "Cy", "hand": [], "tokens": {"red": 2}},
    ]
    return {"game": "hoarders", "deck": _deck(), "phase": "hoard", "players": players}


def passing(view, moves):
    return next(move for move in moves if move in ("done", "pass"))
