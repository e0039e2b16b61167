"""A card does the same however the engine gets there.

The engine has short cuts for plain cards, and for decks in which no card waits for anything. The
long way round is the second method here.
"""

import random

import pytest

import workbench as wb
from tests.games.hoarders.decks import random_text
from tests.games.hoarders.tables import seated
from workbench.engine.model.moves import Move
from workbench.engine.model.records import from_bytes
from workbench.engine.play.position import Position
from workbench.engine.query.facts import Facts
from workbench.errors import WorkbenchError
from workbench.games.hoarders.heuristic.greedy import score_move

# These are in the deck but never in play, so each moment is postponed and nothing answers it.
WAITING = {
    f"Waits {number}": ("hoarder", text)
    for number, text in enumerate(
        [
            "When you would gain tokens, cancel it | When you would lose tokens, cancel it",
            "When an opponent steals, cancel it | When a hoarder would be removed, cancel it",
            "When an opponent uses a hoarder, cancel it | When you draw, gain 1 red",
            "When an opponent plays a card, cancel it | Your cards cost 1 less",
            "Your opponents' cards cost 1 more",
        ]
    )
}
TOKENS = {"yellow": 4, "blue": 2, "red": 3}
MOST_ENDS = 150
DIRECT_CARDS = 25


def position_with(text, kind="hoarder", cards=None):
    ann = {"tokens": TOKENS, "hand": ["Gift", "Free"], "hoarders": ["Miner"]}
    bo = {"tokens": {**TOKENS, "red": 1}, "hand": ["Peek", "Swap"], "hoarders": ["Assassin"]}
    ann["hoarders" if kind == "hoarder" else "hand"].insert(0, "X")
    piles = {"draw": ["Study"] * 6 + ["Convert"] * 6 + ["Frisk"] * 6, "discard": ["Raid"]}
    phase = "hoard" if kind == "hoarder" else "play"
    cards = {"X": (kind, text), **(cards or {})}
    return seated(ann, bo, {"restriction": "No Red"}, cards=cards, phase=phase, **piles).position


def ends(position, begun=False):
    """The position after each way of using X, with all of its choices."""
    for move in map(position.spell, position.codes()):
        if begun or str(move).split()[1:2] == ["X"]:
            after = position.after(move).position
            yield from ends(after, True) if Facts(after, None)["phase"] == "choose" else [after]


def summary(position):
    facts = Facts(position, None)
    names = [name for name in facts if name.split(".")[0] in position.setup.names]
    values = (facts[name] for name in [*names, "discard", "pool.red", "pool.blue", "pool.yellow"])
    return tuple(tuple(sorted(v)) if isinstance(v, list | tuple) else v for v in values)


def outcomes(position):
    """None if there are too many to list."""
    found = [summary(end) for end, _ in zip(ends(position), range(MOST_ENDS), strict=False)]
    return set(found) if len(found) < MOST_ENDS else None


def random_ability(seed, part):
    chance = random.Random(seed)
    while True:
        text, kind = random_text(chance, part), chance.choice(["hoarder", "action"])
        try:
            if found := outcomes(position_with(text, kind)):
                return text, kind, found
        except WorkbenchError:
            continue


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_cards_that_wait_in_the_deck_change_nothing(seed):
    text, kind, direct = random_ability(seed, "use")
    assert outcomes(position_with(text, kind, WAITING)) == direct, text


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_what_a_move_can_name_can_also_be_chosen_step_by_step(seed):
    text, kind, named = random_ability(seed, "effect")
    chosen = outcomes(position_with(f"Choose one: ({text}) or ({text})", kind))
    assert chosen is None or named <= chosen, text


def without_direct_abilities(position):
    state = position.copy_state()
    for ability in state.tables.abilities:
        ability.direct = False
    return Position.of(position.setup, state)


def check_against_the_long_way(position, codes, note=""):
    long_way = without_direct_abilities(position)
    for code in codes:
        move, spelled = from_bytes(Move, code), position.spell(code)
        assert score_move(position.state, move) == score_move(long_way.state, move), note
        quick, slow = position.after(spelled), long_way.after(spelled)
        assert quick.events == slow.events, note
        assert without_direct_abilities(quick.position).packed == slow.position.packed, note


def is_direct(position, code):
    move, tables = from_bytes(Move, code), position.state.tables
    is_x = str(position.spell(code)).split()[1:2] == ["X"]
    return is_x and tables.abilities[tables.faces[move.card].first + move.option].direct


@pytest.mark.slow
def test_a_direct_ability_does_and_is_worth_the_same_as_by_the_long_way():
    chance, checked = random.Random(0), 0
    while checked < DIRECT_CARDS:
        text = random_text(chance, chance.choice(["effect", "use"]))
        try:
            position = position_with(text, chance.choice(["hoarder", "action"]))
        except WorkbenchError:
            continue
        codes = [code for code in position.codes() if is_direct(position, code)]
        check_against_the_long_way(position, chance.sample(codes, min(len(codes), 3)), text)
        checked += bool(codes)


@pytest.mark.slow
def test_a_game_of_the_stand_in_deck_is_the_same_by_the_long_way():
    chance, position = random.Random(0), wb.deal("hoarders", 3).position
    for _ in range(120):
        code = chance.choice(position.codes())
        check_against_the_long_way(position, [code])
        position = position.after(position.spell(code)).position


@pytest.mark.parametrize("cards", [None, WAITING], ids=["at once", "postponed"])
@pytest.mark.parametrize(
    "two",
    [
        "Gain 2 red.",
        "Lose 2 red.",
        "Steal 2 blue from the player on your left.",
        "Give 2 blue to a player.",
        "Move 2 red to this card.",
        "Draw 2.",
        "The player on your left draws 2.",
        "You discard 2.",
        "Discard 2 at random.",
        "Take 2 at random from the player on your left.",
        "Pay 2 red:",
        "Pay 2 any:",
        "Discard 2 cards:",
    ],
)
def test_that_many_is_what_was_moved_or_paid(two, cards):
    position = position_with(f"{two} Put that many yellow on this card", cards=cards)
    assert {
        end.state.on_cards[end.state.players[0].hoarders.cards[0]].yellow for end in ends(position)
    } == {2}


@pytest.mark.parametrize(
    "effect", ["Remove a hoarder", "Draw 2 and keep 1", "Use 1 of your hoarders again"]
)
def test_that_many_needs_something_that_is_counted(effect):
    with pytest.raises(WorkbenchError, match="unclear which number"):
        position_with(f"{effect}. Gain that many red")


@pytest.mark.parametrize("cards", [{}, WAITING], ids=["paid by the move", "paid in the chain"])
def test_the_cost_of_a_response_is_not_taken_for_what_it_answers(cards):
    text = "Cost: 1 blue. Play when an opponent gains tokens. Gain that many of that colour"
    cards = {"Echo": ("reaction", text), "Luck": ("action", "Gain 3 red"), **cards}
    table = seated({"hand": ["Luck"]}, {"hand": ["Echo"], "tokens": {"blue": 1}}, cards=cards)
    table.play("play Luck")
    table.play("play Echo")
    assert [table.facts[f"Bo.{colour}"] for colour in ("blue", "red")] == [0, 3]
