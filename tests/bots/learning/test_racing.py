"""`learned+search` improves on its learned bot, and keeps to what its seat has seen."""

import pytest

import workbench as wb
from tests.bots.learning.conftest import LOWEST, SAMPLE
from tests.bots.plain_states import installed
from tests.bots.test_strength import assert_beats, choice
from tests.odds.positions import NO_AWARDS, pairs
from workbench.bots import LearnedBot
from workbench.bots.search.learned import LearnedSearch
from workbench.bots.search.shared_luck import renew_luck
from workbench.engine.model.records import clone
from workbench.engine.ops.chance import roll
from workbench.engine.ops.piles import take_top


@pytest.mark.slow
def test_it_beats_the_learned_bot_alone():
    bot = wb.load_bot(SAMPLE)
    result = wb.tournament("pairs", [bot, bot.with_search()], games=400, **LOWEST)
    assert_beats(result, "pairs-lowest.bot+search")


@pytest.mark.slow
def test_it_sees_a_blunder_of_which_its_bot_is_sure():
    untrained = LearnedBot(wb.load_bot(SAMPLE).header, b"")
    ann = {"table": ["9C", "JC"], "hand": ["3C", "KD"]}
    table = pairs(ann, {"table": ["3H"], "pairs": 1}, phase="act", rules=NO_AWARDS)
    assert choice(table, untrained) == "discard 3 of Clouds"
    assert choice(table, LearnedSearch(untrained)) == "discard King of Diamonds"


@pytest.mark.slow
def test_it_makes_the_same_move_in_positions_that_look_alike():
    bot, made = wb.load_bot(SAMPLE).with_search(), set()
    ann = {"age": 9, "table": ["2H", "3H"], "hand": ["4K", "9C"]}
    for seed in range(12):
        bos = [{"table": ["5H"], "hand": [card]} for card in ("4H", "9H")]
        one, other = (choice(pairs(ann, bo, phase="act", seed=seed), bot) for bo in bos)
        assert one == other
        made.add(one)
    assert len(made) > 1  # the choice is close, so a glimpse of Bo's hand would sway it


def next_turn(sampled, draws=0):
    world = clone(sampled)
    for _ in range(draws):
        take_top(world, world.draw)
        roll(world, 6)
    world.turns += 1
    renew_luck(world, sampled)
    return world


def drawn(world):
    return world.draw.cards[: world.draw.size]


def test_a_turn_has_the_same_luck_whatever_was_drawn_before():
    sampled = installed(wb.deal("pairs", 3).position)
    one, other = next_turn(sampled), next_turn(sampled, draws=1)
    assert drawn(one)[-2:] == drawn(other)[-2:]
    assert roll(one, 10**6) == roll(other, 10**6)
    assert sorted(drawn(one)) == sorted(drawn(sampled))


@pytest.mark.parametrize("place", [0, -1])
def test_a_card_that_someone_has_seen_stays_where_it_is(place):
    sampled = installed(wb.deal("pairs", 3).position)
    card = drawn(sampled)[place]
    assert drawn(next_turn(sampled))[place] != card
    sampled.cards[card].seen = 1 << 2
    assert drawn(next_turn(sampled))[place] == card


def test_the_piles_of_a_game_that_resamples_keep_their_order():
    sampled = installed(wb.deal("pairs", 3).position)
    sampled.code.resample = sampled.code.deal
    assert drawn(next_turn(sampled)) == drawn(sampled)
