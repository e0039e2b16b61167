"""Each card of the four sample sheets does what its words say.

Every player begins with 5 tokens of each colour. A story lists all the tokens that change.
"""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

import workbench as wb
from tests.games.hoarders.tables import rows, tokens
from workbench.games.hoarders.deck import read_card, script_of

SHEETS = Path(__file__).parents[2] / "samples" / "sheets"
NAMES, COLOURS = ("Ann", "Bo", "Cy"), ("yellow", "blue", "red")
TOLD = set()


@cache
def sample_cards():
    sheets = sorted(SHEETS.glob("*.csv"))
    return {card.name: card for sheet in sheets for card in wb.load_deck(sheet, game="hoarders")}


def set_up(card, phase, ann, bo, seed=0, **keys):
    """Ann's turn. The card is called X, and the other cards are those of the test deck."""
    sample = sample_cards()[card]
    deck = [*rows(), {"name": "X", "kind": sample.kind, "count": 2, "text": sample.reads_as}]
    start = {"goal": "Goal A", "hand": [], "tokens": dict.fromkeys(COLOURS, 5)}
    players = [{"name": n, **start, **own} for n, own in zip(NAMES, (ann, bo, {}), strict=True)]
    scenario = {"game": "hoarders", "deck": deck, "phase": phase, "players": players, "seed": seed}
    return wb.load(scenario | keys)


def tell(table, moves):
    """Play the moves, and return their events."""
    return [event for move in filter(None, moves.split("; ")) for event in table.play(move)]


def held(table):
    return {
        (n, c): amount for n in NAMES for c, amount in zip(COLOURS, tokens(table, n), strict=True)
    }


def changes(before, after):
    """Such as "Ann +2 red, Bo -2 red"."""
    changed = (key for key in before if after[key] != before[key])
    return ", ".join(f"{n} {after[n, c] - before[n, c]:+} {c}" for n, c in changed)


def story(card, moves, changed="", facts=None, *, phase, ann=None, bo=None, barred="", **keys):
    """After `moves`, the tokens have `changed`, the `facts` hold, and `barred` is illegal."""
    TOLD.add(card)
    return pytest.param(
        card, phase, ann or {}, bo or {}, keys, moves, changed, facts or {}, barred, id=card
    )


def used(card, *told, ann=None, phase="hoard", **keys):
    """Ann has the card in play."""
    ann = {**(ann or {}), "hoarders": ["X", *(ann or {}).get("hoarders", [])]}
    return story(card, *told, phase=phase, ann=ann, **keys)


def played(card, *told, ann=None, **keys):
    """Ann has the card in hand."""
    ann = {**(ann or {}), "hand": ["X", *(ann or {}).get("hand", [])]}
    return story(card, *told, phase="play", ann=ann, **keys)


def answered(card, *told, phase="play", bo=None, **keys):
    """Bo has the card in hand."""
    return story(card, *told, phase=phase, bo={**(bo or {}), "hand": ["X"]}, **keys)


def suffered(card, *told, ann=None, phase="play", **keys):
    """Ann is restricted by the card."""
    return story(card, *told, phase=phase, ann={**(ann or {}), "restriction": "X"}, **keys)


def hand(*cards):
    return {"hand": list(cards)}


def hoarders(*cards):
    return {"hoarders": list(cards)}


def having(yellow=5, blue=5, red=5):
    return {"tokens": {"yellow": yellow, "blue": blue, "red": red}}


MINER, GIFT, STUDY = hoarders("Miner"), hand("Gift"), hand("Study")
ROUND = "done; draw; done; done; draw; done; done"  # from Ann's play phase to her next turn

STORIES = [
    *(
        used(c, "use X", "Ann +2 yellow")
        for c in ("Miner", "Gutter Magpie", "Tenant Farmer", "Mrs Bumble")
    ),
    *(
        used(c, "use X", "Ann +2 red")
        for c in ("Butcher", "Cinder Whelp", "Clay Digger", "Rufus the Squirrel")
    ),
    used("Scholar", "use X", "Ann +2 blue"),
    used(
        "Assassin",
        "use X 2 on Bo's Miner",
        "Ann -6 red",
        {"Bo.hoarders": []},
        ann=having(red=6),
        bo=MINER,
    ),
    used(
        "Artificer",
        "use X 1 on Bo giving 3 blue taking 1 red 2 yellow",
        "Ann +2 yellow, Ann -3 blue, Ann +1 red, Bo -2 yellow, Bo +3 blue, Bo -1 red",
    ),
    used(
        "Leprechaun",
        "use X discarding Miner",
        "Ann +4 yellow",
        {"Ann.hand": ["Gift"]},
        ann=hand("Miner", "Gift"),
    ),
    used("Leprechaun", "", ann=GIFT, barred="use X discarding Gift"),
    used("Pickpocket", "use X on Bo taking 1 red", "Ann +1 red, Bo -1 red"),
    used("Alchemist", "use X; choose red; choose blue", "Ann +3 blue, Ann -2 red"),
    played("Dragon", "play X", "Ann -3 red", {"Ann.hoarders": ["X"]}),
    used("Dragon", "use X taking 4 blue", "Ann +4 blue"),
    used("Foreman", "use X", "Ann +2 yellow", ann=MINER, bo=MINER),
    used(
        "Tax Collector",
        "use X; choose red; choose blue",
        "Ann +1 blue, Ann +1 red, Bo -1 red, Cy -1 blue",
    ),
    used(
        "Squirrel",
        f"use X 1 taking 2 red; done; {ROUND}; draw; use X 2",
        "Ann +2 red",
        {"Ann.hoarders": []},
    ),
    story(
        "Watchdog",
        "play Filch on Bo taking 2 red",
        phase="play",
        ann=hand("Filch"),
        bo=hoarders("X"),
    ),
    story(
        "Parasite",
        "play Miner; choose red",
        "Bo +1 red",
        phase="play",
        ann=hand("Miner"),
        bo=hoarders("X"),
    ),
    used("Mimic", "use X; choose Bo's Miner 1", "Ann +1 yellow", bo=MINER),
    *(
        suffered(c, "play Gift taking 2 yellow", ann=GIFT)
        for c in ("Restriction A", "Tarnish Curse", "Wasps in the Larder")
    ),
    suffered("Restriction B", "play Gift taking 2 blue", ann=GIFT),
    suffered("Restriction C", "play Gift taking 2 red", ann=GIFT),
    suffered(
        "Small Pockets",
        "done; discard Gift",
        "",
        {"Ann.hand": ["Gift"] * 4},
        ann=hand(*["Gift"] * 5),
    ),
    played("Small Pockets", "", barred="play X on Ann"),
    played("Windfall", "play X taking 3 red", "Ann +3 red"),
    *(played(c, "play X", "", {"Ann.hand": 2}) for c in ("Research", "Courier")),
    *(played(c, "play X on Bo", "", {"event": "saw_goal"}) for c in ("Spy", "Peep Over the Hedge")),
    played("Burglary", "play X on Bo; choose 2 blue", "Ann +2 blue, Ann -1 red, Bo -2 blue"),
    played("False Security", "play X; choose 5 red; choose 5 blue", "Ann +5 blue, Ann -5 red"),
    played("Pardon", "play X on Bo", "", {"Bo.restriction": 0}, bo={"restriction": "No Red"}),
    played("Bribe", "play X on Bo's Miner", "Ann -4 yellow", {"Ann.hoarders": ["Miner"]}, bo=MINER),
    played(
        "Market Crash", "play X; choose red", "Ann -2 red, Bo -4 red, Cy -2 red", bo=having(red=8)
    ),
    played(
        "Identity Theft",
        "play X on Bo",
        "Ann -3 blue",
        {"Ann.goal": "Goal B"},
        bo={"goal": "Goal B"},
    ),
    played(
        "Dumpster Dive", "play X taking Gift", "", {"Ann.hand": ["Gift"]}, discard=["Gift", "Study"]
    ),
    played("Accusation", "play X on Bo; choose yellow", "Bo -5 yellow"),
    played("Accusation", "play X on Bo; choose red"),
    played(
        "Overtime",
        "play X; choose 1 blue 1 red; choose Ann's Miner 1",
        "Ann +1 yellow, Ann -1 blue, Ann -1 red",
        ann=MINER,
    ),
    played("Charity", "play X taking 5 red", "Ann +5 red", ann=having(red=0)),
    played("Charity", "", ann=having(red=6), barred="play X taking 5 red"),
    played("Strike", "play X on Bo; done; draw", bo=MINER, barred="use Miner 1"),
    *(
        answered(c, "play Study; play X", "", {"Ann.hand": []}, ann=STUDY)
        for c in ("Nope", "Oh No You Don't!")
    ),
    answered("Sabotage", "done; play X; choose red", "Ann -3 red"),
    answered("Me Too", "play Gift taking 2 red; play X", "Ann +2 red, Bo +2 red", ann=GIFT),
    answered(
        "Bodyguard",
        "play Raid on Bo's Miner discarding Gift; play X",
        "",
        {"Bo.hoarders": ["Miner"]},
        ann=hand("Raid", "Gift"),
        bo=MINER,
    ),
    # terse.csv
    used("Vault Scrivener", "use X 2", "Ann -1 blue", {"Ann.hand": 2}),
    used("Prism Beetle", "use X 2 taking 4 red", "Ann +4 red", {"Ann.hoarders": []}),
    used("Pearl Matriarch", "use X", "Ann +4 blue", ann=hoarders(*["Miner"] * 5)),
    played("Carrion Broker", "play X", "", {"Ann.hand": 1}),
    used("Carrion Broker", "use Miner 2", "Ann +4 yellow, Ann +2 red", ann=MINER),
    used("Faceless Understudy", "use X; choose Bo's Miner 1", "Ann +1 yellow", bo=MINER),
    suffered(
        "Leaden Shackles",
        "use Miner 1",
        "Ann +1 yellow",
        phase="hoard",
        ann=hoarders("Miner", "Miner"),
        barred="use Miner 1",
    ),
    suffered("Leaden Shackles", "use X; choose 4 red", "Ann -4 red", {"Ann.restriction": 0}),
    *(played(c, "play X", "Ann +3 yellow") for c in ("Lucky Strike", "Good Harvest")),
    played("Stoke the Furnace", "play X discarding Gift", "Ann +4 red", {"Ann.hand": []}, ann=GIFT),
    played("Forbidden Index", "play X; choose Gift", "Ann -1 blue", {"Ann.hand": 3}, ann=GIFT),
    played(
        "Cave-In", "play X on Bo's Miner", "Ann -3 red", {"Bo.hoarders": [], "Bo.hand": 1}, bo=MINER
    ),
    played("Pry", "play X on Bo", "", {"event": "saw_goal", "Ann.hand": 1}),
    played("Exhume", "play X", "", {"Ann.hand": ["Miner"]}, discard=["Gift", "Miner"]),
    played("Flash Smelt", "play X; choose 3 red", "Ann +5 blue, Ann -3 red"),
    answered("Overrule", "play Study; play X", "Bo -2 blue", {"Ann.hand": []}, ann=STUDY),
    answered(
        "Skim",
        "use Miner 2; done; done; play X; choose 2 red",
        "Ann +4 yellow, Ann -2 red, Bo +2 red",
        phase="hoard",
        ann=MINER,
    ),
    answered(
        "Mirror Hex",
        "play No Red on Bo; play X",
        "Bo -1 blue",
        {"Ann.restriction": "No Red"},
        ann=hand("No Red"),
    ),
    # mixed.csv
    used("Kiln Master", "use X 2", "Ann -2 yellow, Ann +4 red"),
    used(
        "Money Changer",
        "use X 1; choose red; choose blue; use X 2 taking 1 blue",
        "Ann +2 blue, Ann -1 red",
    ),
    used("Toll Keeper", "use X; choose red", "Ann +1 red, Cy -1 red"),
    used("Wholesaler", "use X 1 taking 6 red", "Ann -1 yellow, Ann -1 blue, Ann +5 red"),
    used("Wholesaler", "use X 2", "Ann +1 blue", ann=having(blue=2)),
    used("Master Builder", "play X", "Ann -1 yellow", phase="play", ann=hand("X")),
    used("Banker", "draw", "Ann +2 yellow", phase="draw", ann=having(yellow=14)),
    suffered(
        "Brick Embargo",
        "use X; choose 3 blue; play Gift taking 2 red",
        "Ann -3 blue, Ann +2 red",
        ann=GIFT,
    ),
    played("Tithe", "play X on Bo; done; draw; choose red", "Ann -1 blue, Ann +1 red, Bo -1 red"),
    played("Fire the Kilns", "play X", "Ann -1 yellow, Ann +4 red"),
    played("Bulk Order", "play X; choose yes", "Ann +6 yellow, Ann -4 blue"),
    played(
        "Foreclosure",
        "play X on Bo's Miner; choose 1 blue 1 red",
        "Ann -3 red, Bo +1 blue, Bo +1 red",
        bo=MINER,
    ),
    played("Audit", "play X on Bo", "Ann +1 blue", {"event": "saw_goal"}),
    played(
        "Boom Year",
        "play X; choose 2 blue; choose red; play Gift taking 2 red",
        "Ann -2 blue, Ann +3 red",
        ann=GIFT,
    ),
    answered("Night Watch", "play Filch on Bo taking 2 red; play X", ann=hand("Filch")),
    answered(
        "Follow Suit",
        "use Miner 1; play X; choose red",
        "Ann +1 yellow, Bo +1 yellow, Bo -1 red",
        phase="hoard",
        ann=MINER,
    ),
    answered("Back-Door Trade", "done; play X; choose 2 blue; choose red", "Bo -2 blue, Bo +3 red"),
    # chatty.csv
    used("Cheeky Jackdaw", "use X on Bo taking 1 red", "Ann +1 red, Bo -1 red"),
    used("Granny Badger", "use X 1", "Ann +4 blue, Ann -2 red"),
    story(
        "Gertrude the Guard Goose",
        "play Filch on Bo taking 2 red",
        phase="play",
        ann=hand("Filch"),
        bo=hoarders("X"),
    ),
    used("The Littlest Shrew", "use X; choose yes; choose red", "Ann +3 red", ann=having(red=4)),
    used("The Littlest Shrew", "use X; choose yes; choose red", "Ann +1 red"),
    played("Lord Toadington", "play X; choose 1 blue 2 red", "Ann -1 blue, Ann -2 red"),
    suffered("Hole in Your Pocket", "done; choose red", "Ann -1 red"),
    suffered("Early Bedtime", "", ann=hand("Miner"), barred="play Miner"),
    played("Puddle Jumping", "play X", "Ann +3 blue"),
    played(
        "Scrumping",
        "play X on Bo; choose 1 blue 1 red",
        "Ann +1 blue, Ann +1 red, Bo -1 blue, Bo -1 red",
    ),
    played(
        "Village Fête",
        "play X; choose red; choose blue; choose yellow; choose red",
        "Ann +3 red, Bo +1 blue, Cy +1 yellow",
    ),
    played(
        "Spring Cleaning",
        "play X; choose yes",
        "",
        {"Bo.restriction": 0, "Ann.hand": 1},
        bo={"restriction": "No Red"},
    ),
    played(
        "Penny for the Guy",
        "play X; choose 2; choose red",
        "Ann +1 red, Cy -1 red",
        {"Ann.hand": ["Gift"]},
        bo=GIFT,
    ),
    played(
        "I Know Your Game!",
        "play X on Bo; choose Goal A; choose yes; choose 5 red",
        "Ann +5 red, Bo -5 red",
    ),
    answered("Elevenses", "done; play X taking 1 red", "Bo +1 red", {"Bo.hand": 1}),
]


@pytest.mark.parametrize(
    ("card", "phase", "ann", "bo", "keys", "moves", "changed", "facts", "barred"), STORIES
)
def test_a_card_does_what_it_says(card, phase, ann, bo, keys, moves, changed, facts, barred):
    table = set_up(card, phase, ann, bo, **keys)
    before, events = held(table), tell(table, moves)
    assert changes(before, held(table)) == changed
    for fact, expected in facts.items():
        if fact == "event":
            assert expected in [event.kind for event in events]
        elif isinstance(expected, int):
            assert len(table.facts[fact] or []) == expected
        else:
            assert table.facts[fact] == expected
    if barred:
        with pytest.raises(wb.IllegalMove):
            table.play(barred)


GOALS = {
    **dict.fromkeys(
        ("Goal A", "Gilded Ascendancy", "Grain Monopoly", "The Honey Pantry"), (20, 0, 0, 0)
    ),
    "Goal B": (0, 20, 0, 0),
    **dict.fromkeys(
        ("Goal C", "Ember Throne", "Brick Monopoly", "The Rosehip Store"), (0, 0, 20, 0)
    ),
    "Collector": (8, 8, 8, 0),
    "Warlord's Muster": (0, 0, 12, 5),
    "Master of the Guilds": (10, 10, 5, 4),
}


@pytest.mark.parametrize("card", GOALS)
def test_a_goal_is_met_by_what_it_asks_and_no_less(card):
    def wins(yellow, blue, red, miners):
        ann = {"goal": "X", **having(yellow, blue, red), **hoarders(*["Miner"] * miners)}
        return "goal_met" in [event.kind for event in tell(set_up(card, "play", ann, {}), "done")]

    asked = GOALS[card]
    assert wins(*asked)
    for short in (place for place, number in enumerate(asked) if number):
        assert not wins(*(number - (place == short) for place, number in enumerate(asked)))


DICE = {
    "Gambler": ("Ann -1 red",) * 3 + ("Ann +4 red",) * 3,
    "Bonedice Goblin": ("Ann -1 red",) * 2 + ("Ann +2 red",) * 3 + ("Ann +5 red",),
    "Harum-Scarum Hare": ("",) * 3 + ("Ann +4 yellow",) * 3,
}


def roll_in(events):
    return next(int(re.findall(r"\d+", e.text)[0]) for e in events if e.kind == "rolled")


@pytest.mark.parametrize("card", DICE)
def test_each_face_of_a_die_has_its_outcome(card):
    outcomes = {}
    for seed in range(100):
        table = set_up(card, "hoard", hoarders("X"), {}, seed)
        before, roll = held(table), roll_in(tell(table, "use X"))
        outcomes[roll] = changes(before, held(table))
        if len(outcomes) == 6:
            break
    assert outcomes == dict(enumerate(DICE[card], 1))


def test_stop_the_clock_costs_the_winner_a_roll_of_tokens():
    table = set_up("Stop the Clock!", "play", having(20, 0, 0), hand("X"))
    events = tell(table, "done; done; play X")
    assert tokens(table, "Ann") == (20 - roll_in(events), 0, 0)
    assert "goal_met" not in [event.kind for event in events]


def test_every_sample_card_has_a_story_and_reads_back():
    assert {*TOLD, *GOALS, *DICE, "Stop the Clock!"} == set(sample_cards())
    for card in sample_cards().values():
        assert script_of(replace(card, logic=card.reads_as, cost="")) == script_of(card)


def test_logic_is_given_only_where_the_text_cannot_be_read():
    with_logic = [card for card in sample_cards().values() if card.logic]
    assert len(with_logic) < 0.4 * len(sample_cards())
    for card in with_logic:
        with pytest.raises(wb.WorkbenchError):
            read_card(replace(card, logic=""))


def test_the_plain_sheet_comes_with_the_game():
    shipped = wb.load_deck("hoarders:plain")
    assert [c.reads_as for c in shipped] == [sample_cards()[c.name].reads_as for c in shipped]
    table = wb.load({"game": "hoarders", "players": 3, "deck": "hoarders:plain"})
    assert table.position.setup.deck == shipped
