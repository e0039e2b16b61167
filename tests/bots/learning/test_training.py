"""Training makes a bot stronger, and depends on its seed alone."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

import workbench as wb
from tests.bots.learning.conftest import LOWEST, SAMPLE
from tests.custom.cells import Cells
from workbench.bots import LearnedBot, Lineup
from workbench.bots.learning import on_demand
from workbench.bots.learning.bot import deck_digest
from workbench.bots.learning.file_format import Checkpoint
from workbench.bots.learning.training import Training
from workbench.formats.scenario.setups import setup_for
from workbench.tasks.cancelling import Cancelled, cancel_when

pytestmark = pytest.mark.slow


def test_it_beats_greedy_where_greedy_is_known_to_be_wrong(bot):
    result = wb.tournament("pairs", [bot, "greedy"], games=1000, **LOWEST)
    assert result.caption.startswith("learned beats greedy")
    assert bot.caption.startswith("It beats greedy")
    assert list(bot.curve["decisions"]) == sorted(set(bot.curve["decisions"]))
    assert list(bot.chart().data[1].y) == pytest.approx(list(bot.curve["win"]), abs=1e-4)


@pytest.mark.parametrize(("game", "players"), [("auction", 2), ("partner_hearts", 4)])
def test_it_learns_a_game_with_sealed_moves_and_one_with_teams(game, players, request):
    request.getfixturevalue(game)
    result = wb.tournament(game, ["learned:600000", "greedy"], players=players, games=4000)
    assert result.caption.startswith("learned:600000 beats greedy")


def test_the_seed_decides_the_bot_and_the_threads_do_not():
    setup = setup_for("pairs", 3, None, None)
    one, three, other = (
        Training(setup, 30_000, seed, None).run("", threads).to_bytes()
        for seed, threads in ((1, 1), (1, 3), (2, 1))
    )
    assert one == three != other


def test_an_interrupted_training_goes_on_to_the_same_bot(trainings):
    def is_halfway():
        return any(training._done for training in on_demand._interrupted.values())

    with pytest.raises(Cancelled), cancel_when(is_halfway):
        wb.learn("pairs", decisions=100_000)
    resumed = wb.learn("pairs", decisions=100_000)
    assert len(trainings) == 1
    assert resumed.rows == Training(trainings[0], 100_000, 0, None).run("", 1).rows


def test_a_bot_is_cached_by_rules_and_players_but_not_by_names(trainings):
    def play(players=2, **rules):
        wb.deal("pairs", players, rules=rules).run(bots="learned:500", limit=4)
        return len(trainings)

    assert Lineup(setup_for("pairs", 2, None, None), "learned").label == "learned bots"
    assert trainings == []
    assert [play(), play(), play(["Kim", "Lee"]), play(3), play(award="lowest")] == [1, 1, 1, 2, 3]
    on_demand._remembered.clear()  # as in a new kernel
    assert play() == 3


def test_a_changed_deck_is_learned_anew_but_not_a_changed_look(trainings, auction):
    deck = wb.load_deck("auction")
    name = deck.cards[0].name
    for cards in (deck, deck.change(name, flavour="Oils."), deck.change(name, points=9)):
        wb.learn("auction", deck=cards, decisions=500)
    assert [setup.cards[0].values["points"] == 9 for setup in trainings] == [False, True]


def test_a_bot_in_a_file_is_not_trained_again(trainings, tmp_path, monkeypatch):
    file = tmp_path / "new folder" / "mine.bot"
    first = wb.learn("pairs", decisions=501, file=file)
    monkeypatch.setattr(on_demand.BotToLearn, "trained", None)
    assert wb.learn("pairs", decisions=501, file=str(file)) == first
    assert wb.load_bot(file).to_bytes() == first.to_bytes()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"game": "hoarders"}, "another game"),
        ({"players": 2, "seed": 1}, "4 players and seed 0"),
        ({"rules": {"award": "lowest"}}, "other rules"),
        ({"decisions": 600}, "500 decisions"),
        ({"start": wb.load_bot(SAMPLE)}, "another bot to start from"),
    ],
)
def test_a_file_with_another_bot_is_refused_and_kept(tmp_path, change, message):
    asked = {"game": "pairs", "players": 4, "decisions": 500, "file": tmp_path / "mine.bot"}
    saved = wb.learn(**asked).to_bytes()
    with pytest.raises(wb.WorkbenchError, match=rf"mine\.bot was trained with {message}\."):
        wb.learn(**asked | change)
    assert asked["file"].read_bytes() == saved


def test_a_file_with_an_earlier_digest_of_the_same_deck_is_accepted(tmp_path, monkeypatch):
    asked = {"decisions": 500, "file": tmp_path / "mine.bot"}
    saved = wb.learn("pairs", **asked)
    monkeypatch.setattr("workbench.bots.learning.bot.deck_digest", lambda setup: "another")
    assert wb.learn("pairs", **asked) == saved
    assert saved.differences(setup_for("pairs", 4)) == []
    assert "another deck" in saved.differences(setup_for("pairs", 4, {"ranks": 13}))


def test_a_decks_digest_follows_its_rules_and_not_their_reading():
    def digest(card=None, **cells):
        deck = wb.load_deck("hoarders").add("Jam", "hoarder", "Draw 1").change("Jam", **cells)
        cards = [replace(each, **card or {}) for each in setup_for("hoarders", 4, None, deck).cards]
        return deck_digest(SimpleNamespace(cards=cards))

    assert digest() == digest({"reads_as": "reworded"}) == digest(flavour="Sticky.")
    changes = {"text": "Draw 2", "logic": "Draw 3", "cost": "1 red", "ability_2": "Draw 1"}
    assert len({digest(), *(digest(**{name: cell}) for name, cell in changes.items())}) == 5


def test_a_file_is_refused_once_a_rule_in_python_has_changed(tmp_path):
    rule = "from workbench.games.pairs import award_rule\n@award_rule\ndef mine(player):\n"
    asked = {"rules": {"award": "mine"}, "decisions": 100, "file": tmp_path / "mine.bot"}
    Cells(f"{rule}    return player.pairs")
    wb.learn("pairs", **asked)
    Cells(f"{rule}    return -player.pairs")
    with pytest.raises(wb.WorkbenchError, match="another version of the game"):
        wb.learn("pairs", **asked)


def test_a_damaged_cache_is_learned_again(trainings, tmp_path):
    first = wb.learn("pairs", decisions=500)
    on_demand._remembered.clear()
    (file,) = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:-9])
    assert wb.learn("pairs", decisions=500) == first
    assert len(trainings) == 2


def test_a_bot_that_is_weaker_than_greedy_says_so(trainings, bot, monkeypatch):
    tests = {"greedy": Checkpoint(0, 1000, 333), "checkpoints": (Checkpoint(500, 1000, 250),)}
    weak = LearnedBot(type(bot.header)(**vars(bot.header) | tests), bot.rows)
    monkeypatch.setattr(Training, "run", lambda *_: weak)
    with pytest.warns(on_demand.WeakBotWarning):
        assert wb.learn("pairs", **LOWEST).caption.startswith("It is weaker than greedy")
    assert "weaker than greedy" in wb.simulate("pairs", games=2, bots="learned", **LOWEST).caption


def test_an_error_in_a_rule_is_shown_with_its_position():
    Cells(
        "from workbench.games.pairs import award_rule\n"
        "@award_rule\n"
        "def fails_late(player):\n"
        "    return 12 // (3 - player.pairs)\n"
    )
    with pytest.raises(wb.RuleFault, match=r"(?s)Division.*position"):
        wb.learn("pairs", rules={"award": "fails_late"}, decisions=20_000)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"decisions": 0}, "decisions of training"),
        ({"seed": -1}, "seed"),
        ({"start": "greedy"}, "start is a bot"),
        ({"file": "cards.csv"}, r"ends in \.bot"),
        ({"file": f"{__file__}/mine.bot"}, "there is no folder"),
        ({"threads": 0}, "threads"),
        ({"players": 1}, "2 to 8 players"),
    ],
)
def test_bad_arguments_are_refused_before_any_training(trainings, arguments, message):
    with pytest.raises(wb.WorkbenchError, match=message):
        wb.learn("pairs", **arguments)
    assert trainings == []
