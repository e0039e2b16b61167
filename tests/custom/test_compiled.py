"""Rules in Python in playouts: compiled where they can be, and the same games where they cannot."""

import os
import re
import runpy
from pathlib import Path

import pytest

import workbench as wb
from tests.custom.cells import agreed_games
from workbench.games.hoarders import effect
from workbench.games.pairs import award_rule, ending_rule, special, tie_break
from workbench.kit import SlowRuleWarning, check_game

pytestmark = pytest.mark.filterwarnings("error::workbench.kit.SlowRuleWarning")

EXAMPLES = Path(__file__).parents[2] / "examples"
SIGN = 1


def games(award, rules=(), **options):
    rules = {"award": award, "award_shows": "none", **dict(rules)}
    played = wb.simulate("pairs", games=40, rules=rules, **options)
    return played[["winner", "turns", "decisions"]].to_numpy().tolist()


def define_by_hand():
    @award_rule
    def by_hand(player):
        for card in player.hand:
            return SIGN * card.rank
        return None


@pytest.mark.slow
def test_a_rule_gives_the_games_of_its_built_in_twin_and_is_never_stale(monkeypatch, tmp_path):
    define_by_hand()
    assert games("by_hand", parquet=tmp_path) == games("highest") != games("lowest")
    monkeypatch.setitem(globals(), "SIGN", -1)
    assert games("by_hand") == games("lowest")
    with pytest.raises(wb.WorkbenchError, match="differ from this run in their rules in Python"):
        games("by_hand", parquet=tmp_path)


@pytest.mark.slow
def test_a_rule_that_cannot_be_compiled_says_so_and_gives_the_same_games():
    weights = {"rank": 1}

    @award_rule
    def weighed(player):
        return weights["rank"] * player.hand[0].rank if player.hand else None

    with pytest.warns(
        SlowRuleWarning, match=r"(?s)[\d.] times slower.*uses weights, which is a dict"
    ):
        assert games("weighed") == games("highest")
    weights["rank"] = -1
    with pytest.warns(SlowRuleWarning):
        assert games("weighed") == games("lowest")


@pytest.mark.slow
def test_an_error_in_a_playout_gives_the_line_and_the_position():
    @award_rule
    def per_pair(player):
        return 12 // player.pairs

    with pytest.raises(wb.RuleFault) as caught:
        games("per_pair")
    assert re.search(r"per_pair, line \d+ .*12 // player.pairs\nThe position:", str(caught.value))
    assert isinstance(caught.value.__cause__, ZeroDivisionError)
    with pytest.raises(wb.RuleFault, match=r"(?s)search looked ahead.*12 // player.pairs"):
        wb.deal("pairs", rules={"award": "per_pair"}).step("turn", bots="search:20")


@pytest.mark.slow
def test_the_examples_compile_and_work_in_odds_search_and_the_lab():
    runpy.run_path(str(EXAMPLES / "house_rules.py"))
    table = wb.load(EXAMPLES / "magpie.yaml")
    assert check_game("pairs", games=2, moves=80, rules=table.rules).moves > 20
    table.undo()
    agreed_games("pairs", rules=table.rules)
    robbed = table.chance("Bo.pairs == 1", "this turn", playouts=50, exact=False)
    assert robbed.chance[0] == 1  # greedy plays the Magpie, which takes one of Bo's two pairs
    assert "play Magpie on Bo" in repr(table.move_odds(playouts=20))
    legal = table.moves()
    table.step(bots="search:20")
    assert table.node.change.text in legal
    compared = wb.compare("pairs", {"award": "reddest"}, games=50, measures="rounds")
    rows = wb.simulate("pairs", games=50, rules={"award": "reddest"})
    assert compared.value.iloc[0] == pytest.approx(rows.rounds[rows.ending != "stalled"].mean())


@pytest.mark.slow
def test_every_action_in_pairs_compiles_to_the_same_game():
    def twin_of(card, player):
        return [own for own in player.table if own.rank == card.rank and own != card]

    @special(worth=lambda player, target: target.pure_pairs + target.specials + 0.5)
    def chaos(player, target):
        """Anything may happen."""
        for card in target.hand + player.discard_pile[:1]:
            if twin_of(card, player):
                player.pair(card, twin_of(card, player)[0])
            elif card.suit == "Hearts":
                player.take(card)
            else:
                target.discard(card)
        player.opponents[0].draw(count=player.roll(2) + player.round % 2)
        player.steal_pair(target)

    rules = {"award": "everyone", "specials": {"Chaos": 4}}
    assert check_game("pairs", games=3, moves=80, rules=rules).moves > 50


@pytest.mark.slow
def test_every_action_in_hoarders_compiles_to_the_same_game():
    @effect("Shake PLAYER for N COLOUR", worth=lambda me, you, n, colour: n * me.needs(colour))
    def shake(player, target, amount, colour):
        if player.may_gain(colour) and player.pool(colour) > target.tokens(colour):
            player.gain(amount + target.hoarders, colour)
        player.steal(player.roll(3), "red", target)
        target.lose(target.all_tokens // 4, colour)
        player.steal_cards(target.hand_size // 3, player.opponents[0])
        target.discard()
        target.draw()

    deck = wb.load_deck("hoarders").add("Shake", "action", "Shake a player for 2 blue", count=20)
    assert check_game("hoarders", games=2, moves=80, deck=deck).moves > 50


@pytest.mark.slow
def test_a_rule_travels_to_the_workers_of_a_cluster(monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setenv("PYTHONPATH", os.fspath(EXAMPLES.parent), prepend=os.pathsep)
    define_by_hand()

    @ending_rule
    def short(player):
        return player.round == 3

    @tie_break
    def last_seat(player):
        return player.seat

    rules = {"ending_rule": "short", "tie_break": "last_seat"}
    options = {"n_workers": 1, "threads_per_worker": 1, "dashboard_address": None}
    with distributed.Client(host="127.0.0.1", **options) as client:
        assert games("by_hand", rules, client=client) == games("highest", rules)
