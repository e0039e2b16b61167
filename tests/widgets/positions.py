"""Small positions whose moves can be listed by hand."""

PAIRS = {
    "game": "pairs",
    "phase": "act",
    "players": [
        {"name": "Ann", "table": ["9C", "3C"], "hand": ["9H", "4K"], "specials": ["Wheel"]},
        {"name": "Bo", "table": ["2H", "5D"], "hand": ["7D"], "pairs": [["6H", "6K"]]},
    ],
    "draw": ["QH", "JH", "10H"],
    "discard": ["8D", "AD"],
}
HOARDERS = {
    "game": "hoarders",
    "phase": "hoard",
    "players": [
        {
            "name": "Ann",
            "goal": "Goal A",
            "hand": ["Pardon"],
            "hoarders": ["Artificer"],
            "tokens": {"blue": 3, "red": 3},
        },
        {"name": "Bo", "goal": "Goal B", "hand": [], "tokens": {"red": 2, "yellow": 4}},
        {
            "name": "Cy",
            "goal": "Goal C",
            "hand": [],
            "hoarders": ["Oracle", "Artificer"],
            "tokens": {"blue": 5},
        },
    ],
}
