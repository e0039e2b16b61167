"""Costs, choices, dice, triggers, responses, standing effects and time: the rulings from H26 on."""

import copy
import random
from pathlib import Path

import pytest

import workbench as wb
from tests.games.hoarders.tables import (
    holding_card,
    play,
    refusal,
    rows,
    seated,
    seen_by,
    story,
    tokens,
)

rule = pytest.mark.rule

CARDS = {
    "Dragon": ("hoarder", "Gain 4 tokens of any one color.", "3 red"),
    "Toad": ("hoarder", "Gain 4 yellow", "3 any"),
    "Embargo": ("restriction", "Place on an opponent. They cannot gain red.", "1 yellow"),
    "Luck": ("action", "Gain 3 yellow", ""),
    "Rob": ("action", "Steal 1 red and 1 blue", ""),
    "Burglary": ("action", "Steal up to 3 tokens of one color from an opponent.", "1 red"),
    "Tax": ("hoarder", "Each opponent gives you 1 token of their choice.", ""),
    "Gambler": (
        "hoarder",
        "Roll a die. On a 5 or 6 gain 4 red tokens. Otherwise lose 1 red token.",
        "",
    ),
    "Parasite": ("hoarder", "Whenever another player plays a Hoarder, gain 1 red", ""),
    "Broker": ("hoarder", "Whenever another Hoarder is destroyed, gain 2 red", ""),
    "Hole": ("hoarder", "At the end of your turn, lose 1 yellow", ""),
    "Echo": ("hoarder", "Whenever another player gains red, gain 1 red", ""),
    "Nope": ("reaction", "Play when an opponent plays an Action. Counter it.", ""),
    "Veto": ("reaction", "Play when an opponent plays a Reaction. Counter it.", ""),
    "Watch": ("reaction", "Play when an opponent takes your tokens. Cancel the theft.", ""),
    "Me Too": ("reaction", "Play when an opponent gains tokens. You gain the same tokens.", ""),
    "Mirror": (
        "reaction",
        "Play when a Restriction is played on you. Attach it to the player who played it instead.",
        "",
    ),
    "Guard": (
        "reaction",
        "Play when one of your Hoarders would be removed from play. It stays in play instead.",
        "",
    ),
    "Dog": ("hoarder", "Gain 1 blue. Your tokens can't be stolen while Dog is in play.", ""),
    "Builder": ("hoarder", "Ongoing: Your Hoarders cost 1 token less.", ""),
    "Pockets": ("restriction", "Play on an opponent. Their maximum hand size is 1.", ""),
    "Boom": (
        "action",
        "Name a color. Until the end of your next turn, take 1 extra whenever you gain that color.",
        "",
    ),
    "Strike": ("action", "Choose an opponent. They skip their next Hoarding phase.", ""),
    "Tithe": (
        "restriction",
        "Place on an opponent. At the start of their turn, they give you 1 token of their choice. "
        "Discard after 2 rounds.",
        "",
    ),
    "Squirrel": (
        "hoarder",
        "Put 2 tokens of any color on this card. OR Remove this card from play and take all "
        "tokens on it.",
        "",
    ),
    "Mimic": ("hoarder", "Use the ability of any other Hoarder in play.", ""),
    "Overtime": ("action", "Use each of your Hoarders again this turn.", ""),
}
MANUAL = [
    {"name": f"Odd {kind}", "kind": kind, "count": 2, "text": "Who knows?", "logic": "manual"}
    for kind in ("goal", "hoarder", "action")
]


def deck(*names):
    """The test deck with these cards, since a card that waits changes who is asked."""
    added = [
        {"name": name, "kind": kind, "count": 3, "text": text, "cost": cost}
        for name, (kind, text, cost) in CARDS.items()
        if name in names
    ]
    return [*rows(), *added, *MANUAL]


def table_of(*players, also=(), **keys):
    held = [p.get(zone, []) for p in players for zone in ("hand", "hoarders")]
    names = {*also, *(name for cards in held for name in cards)}
    return seated(*players, deck=deck(*names), draw=["Goal B"] * 6, **keys)


def asked(table):
    return table.facts["to_move"], table.facts["phase"]


def next_turn(table):
    turns = table.position.state.turns
    while table.position.state.turns == turns:
        table.play(next(move for move in ("draw", "done") if move in table.moves()))
    return table


def red(n):
    return {"tokens": {"red": n}}


@rule("H26")
def test_a_manual_card_goes_where_its_kind_goes_and_does_nothing():
    table = table_of({"hand": ["Odd action", "Odd hoarder", "Odd goal"]})
    play(table, "play Odd action", "play Odd hoarder", "play Odd goal")
    assert story(table).count("editing") >= 2
    assert (tokens(table, "Ann"), table.facts["Ann.hoarders"]) == ((0, 0, 0), 1)
    assert refusal(table, "use Odd hoarder") >= {"H26"}
    assert play(table, "done").position.ending is None


@rule("H27")
def test_a_hoarder_and_a_restriction_are_paid_for():
    assert "H7" in refusal(table_of({"hand": ["Dragon"], **red(2)}), "play Dragon")
    table = table_of({"hand": ["Dragon", "Embargo"], "tokens": {"red": 4, "yellow": 1}})
    assert refusal(table, "play Embargo on Ann") == {"H9"}
    play(table, "play Dragon", "play Embargo on Bo")
    assert tokens(table, "Ann") == (0, 0, 1)
    assert (table.facts["Ann.hoarders"], table.facts["Bo.restriction"]) == (1, "Embargo")


@rule("H27", "H28")
def test_a_cost_in_any_colours_is_chosen():
    assert "H27" in refusal(table_of({"hand": ["Toad"], **red(2)}), "play Toad")
    table = play(table_of({"hand": ["Toad"], "tokens": {"red": 2, "blue": 2}}), "play Toad")
    assert set(table.moves()) == {"choose 1 blue 2 red", "choose 2 blue 1 red"}
    assert refusal(table, "choose 3 red") == refusal(table, "done") == {"H28"}
    assert tokens(play(table, "choose 2 red and 1 blue"), "Ann") == (0, 1, 0)


@rule("H28")
def test_the_move_names_the_target_and_up_to_includes_none():
    table = play(table_of({"hand": ["Burglary"], **red(1)}, red(2)), "play Burglary on Bo")
    assert set(table.moves()) == {"choose 1 red", "choose 2 red", "choose none"}
    with pytest.raises(wb.IllegalMove):
        table.play("choose")
    assert [event.kind for event in table.play("choose none")] == ["chose_none", "resolved"]
    table.undo()
    assert tokens(play(table, "choose 2 red"), "Ann") == (0, 0, 2)


@rule("H28")
def test_opponents_choose_in_turn_and_a_single_answer_makes_itself():
    both = {"tokens": {"red": 1, "blue": 1}}
    table = play(table_of({"hoarders": ["Tax"]}, red(3), both, {}, phase="hoard"), "use Tax")
    assert (asked(table), tokens(table, "Ann")) == (("Cy", "choose"), (0, 0, 1))
    table.play("choose blue")
    assert (asked(table), tokens(table, "Ann")) == (("Ann", "hoard"), (0, 1, 1))


@rule("H29")
def test_exact_odds_count_a_die():
    table = table_of({"hoarders": ["Gambler"]}, phase="hoard")
    odds = table.chance("Ann.red == 4", within="1 move", bots="greedy", exact=True)
    assert odds.chance.iloc[0] == pytest.approx(2 / 6)


@rule("H30")
def test_triggers_wait_for_the_card_and_nest_under_it():
    table = table_of({"hand": ["Miner", "Raid", "Study"]}, {"hoarders": ["Parasite", "Broker"]})
    assert tokens(play(table, "play Miner"), "Bo") == (0, 0, 1)
    events = table.play("play Raid on Ann's Miner discarding Study")
    assert [(event.kind, event.depth) for event in events] == [
        ("played_action", 0),
        ("paid_card", 1),
        ("removed_hoarder", 1),
        ("resolved", 1),
        ("set_off", 1),
        ("gained", 2),
    ]


@rule("H30")
def test_the_end_of_the_turn_comes_before_the_win():
    table = play(table_of({"hoarders": ["Hole"], "tokens": {"yellow": 20}}), "done")
    assert (table.position.ending, tokens(table, "Ann")) == (None, (19, 0, 0))


@rule("H31")
def test_being_asked_tells_only_that_a_reaction_is_held():
    def asks(hand):
        table = table_of({"hand": ["Luck"]}, {"hand": hand, **red(0)}, also=["Nope"])
        responds = asked(play(table, "play Luck")) == ("Bo", "respond")
        play(table, *["pass"] * responds, "done")
        return responds, asked(table) == ("Bo", "react")

    assert asks(["Nope"]) == asks(["Filch"]) == (True, True)
    assert asks(["Study"]) == (False, False)


@rule("H31")
def test_a_response_is_played_only_at_its_moment():
    table = table_of({"hand": ["Luck", "Nope"]}, {"hand": ["Me Too", "Filch"]})
    assert refusal(table, "play Nope") == {"H31"}
    assert play(table, "play Luck").moves() == ["pass"]
    assert play(table, "pass").moves() == ["play Me Too", "pass"]
    assert tokens(play(table, "play Me Too"), "Bo") == tokens(table, "Ann") == (3, 0, 0)


@rule("H32")
@pytest.mark.parametrize(("answer", "gained"), [("play Veto", 3), ("pass", 0)])
def test_a_response_can_be_cancelled_in_turn(answer, gained, tmp_path):
    table = table_of({"hand": ["Luck", "Veto"]}, {"hand": ["Nope"]})
    play(table, "play Luck", "play Nope").save(tmp_path / "chain.yaml")
    table = play(wb.load(tmp_path / "chain.yaml"), answer)
    assert (asked(table), tokens(table, "Ann")) == (("Ann", "play"), (gained, 0, 0))
    assert table.facts["discard"] == 2 + bool(gained)


@rule("H32")
def test_a_theft_of_two_colours_is_cancelled_as_one():
    table = table_of({"hand": ["Rob"]}, {"hand": ["Watch"], "tokens": {"red": 1, "blue": 1}})
    assert tokens(play(table, "play Rob on Bo", "play Watch"), "Bo") == (0, 1, 1)


@rule("H32")
def test_a_removal_is_prevented_and_a_restriction_turned_back():
    ann = {"hand": ["Raid", "Study", "No Red"]}
    table = table_of(ann, {"hand": ["Guard", "Mirror"], "hoarders": ["Miner"]})
    play(table, "play Raid on Bo's Miner discarding Study", "play Guard")
    play(table, "play No Red on Bo", "play Mirror")
    facts = table.facts
    assert (facts["Bo.hoarders"], facts["Bo.restriction"]) == (1, None)
    assert facts["Ann.restriction"] == "No Red"


@rule("H33")
def test_a_chain_between_two_players_ends():
    table = table_of({"hoarders": ["Echo", "Assassin"]}, {"hoarders": ["Echo"]}, phase="hoard")
    play(table, "use Assassin 1")
    assert tokens(table, "Ann")[2] + tokens(table, "Bo")[2] == 1 + 20
    assert "the chain stops" in story(table)


@rule("H34")
def test_protection_a_discount_and_a_hand_limit():
    ann = {"hand": ["Filch", "Dragon", "Pockets"], "hoarders": ["Builder"], **red(2)}
    table = table_of(ann, {"hoarders": ["Dog"], "hand": ["Study"], **red(5)})
    play(table, "play Filch on Bo taking 2 red", "play Dragon", "play Pockets on Bo")
    assert (tokens(table, "Ann"), tokens(table, "Bo")) == ((0, 0, 0), (0, 0, 5))
    assert asked(play(table, "done", "draw", "done", "done")) == ("Bo", "end")


@rule("H34", "H35")
def test_an_effect_lasts_until_the_end_of_the_next_turn():
    table = play(table_of({"hand": ["Boom"], "hoarders": ["Miner"]}), "play Boom", "choose yellow")
    for yellow in (2, 3):
        play(next_turn(next_turn(table)), "draw", "use Miner 1")
        assert tokens(table, "Ann")[0] == yellow


@rule("H35")
def test_a_phase_is_skipped_once():
    table = next_turn(play(table_of({"hand": ["Strike"]}), "play Strike on Bo"))
    assert asked(play(table, "draw")) == ("Bo", "play")
    assert asked(play(next_turn(next_turn(table)), "draw")) == ("Bo", "hoard")


@rule("H35", "H36")
def test_a_restriction_pays_whoever_played_it_and_runs_out():
    table = play(table_of({"hand": ["Tithe"]}, red(5)), "play Tithe on Bo")
    for _ in range(6):
        next_turn(table)
    assert (tokens(table, "Ann"), table.facts["Bo.restriction"]) == ((0, 0, 2), None)


@rule("H36")
def test_tokens_on_a_card_are_nobodys_until_they_are_taken():
    table = play(table_of({"hoarders": ["Squirrel"]}, phase="hoard"), "use Squirrel 1 taking 2 red")
    assert (tokens(table, "Ann"), table.facts["pool.red"]) == ((0, 0, 0), 28)
    play(next_turn(next_turn(table)), "draw", "use Squirrel 2")
    assert (tokens(table, "Ann"), table.facts["pool.red"]) == ((0, 0, 2), 28)


@rule("H36")
def test_a_borrowed_ability_is_paid_with_the_borrowing_card():
    table = table_of({"hoarders": ["Mimic"]}, {"hoarders": ["Miner", "Mimic"]}, phase="hoard")
    assert play(table, "use Mimic").moves() == ["choose Bo's Miner 1", "choose Bo's Miner 2"]
    table.play("choose Bo's Miner 2")
    facts = table.facts
    assert (facts["Ann.yellow"], facts["Ann.hoarders"], facts["Bo.hoarders"]) == (4, 0, 2)


@rule("H36")
def test_each_hoarder_but_a_new_one_is_used_again():
    table = table_of({"hand": ["Overtime", "Assassin"], "hoarders": ["Miner", "Miner"]})
    play(table, "play Assassin", "play Overtime", "choose Miner 2", "choose Miner 1")
    assert (asked(table), tokens(table, "Ann")) == (("Ann", "play"), (5, 0, 0))


def test_a_card_that_is_resolving_is_seen_by_all():
    table = play(table_of({"hand": ["Luck"]}, {"hand": ["Nope"]}, {}), "play Luck")
    assert (seen_by(table, "Cy", "resolving"), seen_by(table, "Cy", "Bo.hand")) == (1, 1)


def test_a_trigger_on_the_bench_returns_to_the_decision_that_it_interrupted():
    table = table_of({"tokens": {"red": 1, "blue": 1}}, {}, also=["Tax"])
    table.trigger("Tax", player="Bo")
    assert asked(table) == ("Ann", "choose")
    assert (asked(play(table, "choose red")), tokens(table, "Bo")) == (("Ann", "play"), (0, 0, 1))


@pytest.mark.parametrize("phase", ["choose", "respond"])
def test_a_phase_of_a_chain_needs_a_chain(phase):
    with pytest.raises(wb.WorkbenchError, match="No card is waiting"):
        table_of({"hand": ["Nope"]}, phase=phase)


def test_greedy_keeps_what_it_needs_and_defends_it():
    mixed = {"tokens": {"yellow": 5, "red": 5}}
    table = play(table_of({"hoarders": ["Tax"]}, mixed, phase="hoard"), "use Tax")
    table.step()
    assert tokens(table, "Bo") == (5, 0, 4)
    table = table_of({"hand": ["Filch"]}, {"hand": ["Watch"], **mixed})
    play(table, "play Filch on Bo taking 2 yellow").step()
    assert tokens(table, "Bo") == (5, 0, 5)


def test_each_answer_says_what_it_does():
    text = "An opponent may pay 2 red to draw 1. Otherwise, they lose 1 blue"
    table = play(holding_card(text, {}, red(2)), "play X on Bo")
    assert {str(move): move.meaning for move in table.position.moves()} == {
        "choose yes": "pay 2 red: the chosen player draws 1",
        "choose no": "the chosen player loses 1 blue",
    }


@pytest.mark.parametrize(
    ("players", "card", "cited"),
    [
        (({"hand": ["Dragon"], **red(2)},), "Dragon", "H7"),
        (({"hand": ["Nope"]},), "Nope", "H31"),
    ],
)
def test_why_not_cites_the_rule_against_a_card(players, card, cited):
    assert cited in str(table_of(*players).why_not(card))


def within_a_chain():
    """Ann has stolen, Bo has tried to stop her, and she may stop him."""
    ann, bo = {"hand": ["Rob", "Veto"]}, {"hand": ["Watch"], "tokens": {"red": 1, "blue": 1}}
    return play(table_of(ann, bo), "play Rob on Bo", "play Watch")


@pytest.mark.slow
def test_search_looks_through_a_chain():
    ann = {"hand": ["Luck"], "tokens": {"yellow": 17}}
    table = play(table_of(ann, {"hand": ["Nope"]}), "play Luck")
    table.step(bots="search:80")
    assert tokens(table, "Ann") == (17, 0, 0)  # or she would have won
    assert "Nope" in table.facts["discard"]


def leaves(data):
    """Each container within `data`, with each of its keys."""
    for key in range(len(data)) if isinstance(data, list) else data:
        yield data, key
        if isinstance(data[key], list | dict):
            yield from leaves(data[key])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_a_damaged_chain_is_refused_or_can_be_played_on(seed):
    chance, whole = random.Random(seed), wb.Table(within_a_chain().position).document()
    values = [0, 1, 3, 11, 500, -1, True, None, "Bo", "Luck 1", "play", "responses", [], {}]
    for _ in range(15):
        scenario = copy.deepcopy(whole)
        holder, key = chance.choice(list(leaves(scenario["pending"])))
        holder[key] = chance.choice(values)
        if chance.random() < 0.3:
            del holder[key]
        try:
            table = wb.load(scenario)
        except wb.InvalidInput:
            continue
        for _ in range(6):
            table.step(bots="random")
        assert not table.problems


def test_a_chain_that_an_earlier_release_saved_goes_on():
    table = wb.load(Path(__file__).parents[2] / "samples/format-2/hoarders-chain.yaml")
    assert (tokens(table, "Ann"), tokens(table, "Bo")) == ((0, 1, 1), (0, 0, 0))
    table.undo()
    assert asked(table) == ("Ann", "respond")
