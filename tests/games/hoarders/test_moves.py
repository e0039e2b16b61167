"""Move text, and the agreement of the listed moves with the refusals, on any deck."""

import random
from collections import defaultdict

import pytest

import workbench as wb
from tests.games.hoarders.decks import combined_text, random_deck
from tests.games.hoarders.tables import play, rows, seated
from tests.games.hoarders.text.fuzzing import derived_text
from workbench.bots import Lineup
from workbench.conformance import check_game
from workbench.engine.model.moves import Move
from workbench.engine.model.records import from_bytes, to_bytes
from workbench.errors import AmbiguousMove, UnreadableMove
from workbench.games.hoarders.model.enums import Phase, Verb
from workbench.games.hoarders.model.moves import set_given, set_taken
from workbench.games.hoarders.rules import checks

RICH = {"tokens": {"yellow": 6, "blue": 6, "red": 6}}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("hoard Miner", "Unknown move"),
        ("use Minor 1", 'Unknown card "minor". Did you mean "Miner"'),
        ("use Miner 3", "no ability 3"),
        ("use Artificer", "a number must follow"),
        ("use Assassin 2 on Boo's Miner", 'Unknown player "boo". Did you mean "Bo"'),
        ("use Assassin 2 on Bo's Minor", 'Did you mean "Miner"'),
        ("play Gift taking 2 green", "Write the tokens"),
        ("play Gift taking 99999 red", "Write the tokens"),
        ("play Gift at once", 'In place of "at once"'),
        ("play Peek on Bo on Ann", "twice"),
        ("play Raid discarding " + " and ".join(["Gift"] * 7), "more than 6"),
        ("draw 2", "Nothing follows"),
        ("play", "A card must follow"),
    ],
)
def test_unreadable_moves_say_why(text, message):
    with pytest.raises(UnreadableMove, match=message):
        seated().play(text)


def test_an_ability_number_is_needed_only_where_there_is_a_choice():
    table = seated({"hoarders": ["Miner", "Leprechaun"], "hand": ["Gift"]}, phase="hoard")
    with pytest.raises(AmbiguousMove):
        table.play("use Miner")
    assert (
        table.position.read("USE  leprechaun discarding gift") == "use Leprechaun 1 discarding Gift"
    )


def test_clauses_and_discards_come_in_any_order():
    cards = {"X": ("action", "Discard 2 cards: Steal 2 of one colour")}
    table = seated({"hand": ["X", "Gift", "Miner"]}, RICH, cards=cards)
    move = table.position.read("play X discarding Gift, Miner taking 2 red tokens on Bo")
    assert move == "play X on Bo taking 2 red discarding Miner and Gift"


@pytest.mark.slow
def test_names_may_hold_the_words_of_move_text():
    names = ["Miner 2", "Salt and Pepper", "Salt", "Pepper", "Hold on", "King's Man"]
    cards = dict.fromkeys(names, ("hoarder", "Discard 2 cards: Remove a hoarder"))
    players = [
        {"name": "Al", "hoarders": ["Miner", *names], "hand": names[1:5]},
        {"name": "Al's Pal on 7", "hoarders": names[-2:], "hand": []},
        {"name": "discarding", "hoarders": names[:2], "hand": []},
    ]
    table = wb.load({"game": "hoarders", "deck": rows(cards), "players": players, "phase": "hoard"})
    assert len(table.moves()) > 300
    for move in table.moves():
        assert table.position.read(move).code == move.code


@pytest.mark.parametrize("phase", ["hoard", "play"])
def test_a_move_is_built_from_at_most_ten_options_a_step(phase):
    ann = RICH | {"hoarders": ["Artificer", "Assassin"], "hand": ["Convert", "Filch"]}
    table, options = seated(ann, RICH, RICH, RICH, phase=phase), defaultdict(set)
    for move in table.moves():
        texts = [part.text for part in move.parts]
        for index, text in enumerate(texts):
            options[tuple(texts[:index])].add(text)
    # 3 rivals, 3 colours to give and 10 mixes to take; or 30 conversions and 9 thefts.
    assert len(table.moves()) == {"hoard": 90 + 4, "play": 30 + 9 + 1}[phase]
    assert max(map(len, options.values())) <= 10


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "write"), [(0, combined_text), (2, derived_text)])
def test_a_random_deck_conforms(seed, write):
    deck = random_deck(seed, write)
    assert check_game("hoarders", deck=deck, games=4, moves=120, seed=seed).moves > 50


@pytest.mark.slow
def test_a_position_with_too_many_moves_is_shown_in_the_error():
    """Six of 20 different cards can be discarded in 38,760 ways."""
    cards = {f"Trinket {n}": ("action", "Gain 1 red") for n in range(20)}
    cards["X"] = ("action", "Discard 6 cards: Gain 1 red")
    position = seated({"hand": list(cards)}, cards=cards).position
    fault = str(Lineup(position.setup, "random").diagnose(position))
    assert "more than 16,384 legal moves" in fault
    assert "Trinket 19" in fault


def mutated(chance, code, position):
    """A move that differs from a legal one in a choice or two."""
    move, faces = from_bytes(Move, code), range(-1, len(position.setup.cards))
    for _ in range(chance.randint(1, 2)):
        field = chance.choice(("seat", "first", "second", "numbers", "numbers", "cards"))
        if field == "cards":
            named = sorted(chance.choice(faces[1:]) + 1 for _ in range(chance.randrange(3)))
            move.cards[:] = [*named, *[0] * 6][:6]
        elif field == "numbers":
            chance.choice((set_given, set_taken))(move, chance.randrange(3), chance.randrange(4))
        else:
            options = range(-1, position.state.seats) if field == "seat" else faces
            setattr(move, field, chance.choice(options))
    return move


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
def test_refusals_and_react_windows_agree_with_the_listed_moves(seed):
    chance = random.Random(seed)
    position = wb.deal("hoarders", 3, seed=seed, deck=random_deck(100 + seed)).position
    for _ in range(250):
        if position.ending:
            break
        codes = position.codes()
        cards = [code for code in codes if from_bytes(Move, code).verb in (Verb.USE, Verb.PLAY)]
        for code in chance.choices(cards, k=15) if cards else ():
            move = mutated(chance, code, position)
            if move.seat != -1 or move.first == -1:
                assert (checks.refusals(position.state, move) == 0) == (to_bytes(move) in codes)
        if position.state.phase == Phase.PLAY:
            for seat in set(range(3)) - {position.state.turn}:
                state = position.copy_state()
                state.phase, state.to_move = Phase.REACT, seat
                window = position.of(position.setup, state)
                # H31: in a deck with responses, any Reaction opens the window.
                hand = position.cards(position.setup.place("hand", seat))
                hides = state.tables.has_responses and any(c.card.kind == "reaction" for c in hand)
                assert checks.can_react(state) == (hides or len(window.codes()) > 1)
        position = position.after(position.spell(chance.choice(codes))).position


def test_a_refusal_cites_every_rule_in_the_way():
    table = play(seated({"restriction": "No Red"}, phase="hoard"), "done")
    with pytest.raises(wb.IllegalMove) as caught:
        table.play("play Filch on Bo taking 2 red")
    assert set(caught.value.rules) == {"H7", "H8", "H10"}
