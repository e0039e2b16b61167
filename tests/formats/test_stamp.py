"""The version stamp changes with the rules and the deck, and with nothing else."""

import pytest

import workbench as wb
from tests.custom.cells import EIGHTS, Cells, edited
from workbench.engine.model.registry import find_game
from workbench.engine.model.setup import make_setup
from workbench.formats.stamp import STAMP, version_stamp

AWARD = """
from workbench.games.pairs import award_rule
BONUS = 2
def worth(card):
    return card.rank + BONUS
@award_rule
def mine(player):
    return sum(worth(card) for card in player.table if card.rank >= 3)
"""


def stamp(game, players=4, rules=None, deck=None):
    return version_stamp(make_setup(find_game(game), players, rules, deck))


def test_each_value_of_each_switch_has_its_own_stamp():
    changes = [{s.name: value} for s in find_game("pairs").switches for value in s.samples()[1:]]
    stamps = [stamp("pairs", 2, rules) for rules in ({}, *changes)]
    assert len(set(stamps)) == len(stamps)
    assert all(map(STAMP.fullmatch, stamps))


def test_players_and_a_default_that_is_spelt_out_do_not_count():
    assert stamp("pairs", ["Zoë", "Yan"], {"award": "Highest"}) == stamp("pairs", 6)


@pytest.mark.slow
def test_a_deck_counts_by_what_its_cards_say_and_do(tmp_path):
    deck = wb.load_deck("hoarders")
    wb.save_deck(deck, tmp_path / "deck.csv")
    same = [
        wb.load_deck(tmp_path / "deck.csv"),
        wb.load_deck(deck.rows()[::-1]),
        deck.change("Research", flavour="Footnotes!", source="mine"),
    ]
    assert {stamp("hoarders", deck=each) for each in same} == {stamp("hoarders")}
    changes = {"text": "Draw 3", "count": 3, "cost": "1 red", "logic": "Draw 1"}
    others = [deck.change("Research", **{cell: value}) for cell, value in changes.items()]
    assert len({stamp("hoarders", deck=each) for each in (deck, *others)}) == 5


def test_a_rule_in_python_counts_by_its_statements_its_helpers_and_its_constants():
    def after(*replacements):
        Cells(edited(AWARD, *replacements))
        return stamp("pairs", rules={"award": "mine"})

    reworded = ("(player):", '(player):\n    """Ranks."""\n\n    # from 3 up')
    assert after(reworded, ("BONUS = 2", "\n\nBONUS  =  2")) == after()
    edits = (">= 3", "> 3"), ("rank + BONUS", "rank - BONUS"), ("BONUS = 2", "BONUS = 3")
    assert len({after(), *map(after, edits)}) == 4


def test_a_game_of_ones_own_counts_by_its_rules():
    def after(*replacements):
        Cells(edited(EIGHTS, *replacements))
        return stamp("crazy_eights")

    edits = [
        ("ROUND_LIMIT = 100", "ROUND_LIMIT = 50"),
        ('per_player=True, seen_by="owner"', 'per_player=True, seen_by="everyone"'),
        ("options=SUITS)", "options=SUITS[:2])"),
        ("    charted =", "    def team_of(self, setup, seat): return seat % 2\n    charted ="),
    ]
    assert len({after(), *map(after, edits)}) == 5
    assert after(('"draw", zone="draw"', '"take a card", zone="draw"')) == after()


@pytest.mark.slow
def test_a_saved_game_keeps_its_stamp(tmp_path):
    for table in (
        wb.deal("hoarders", deck="hoarders:plain", rules={"goal_tokens": 9, "holding": True}),
        wb.deal("pairs", rules={"specials": {"Wheel": 2, "Crone": 0}}),
    ):
        table.save(path := tmp_path / f"{table.game}.yaml")
        assert version_stamp(wb.load(path).position.setup) == version_stamp(table.position.setup)
