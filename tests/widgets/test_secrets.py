"""Through a seat's eyes, nothing that it has not seen is sent to the browser."""

import random

import pytest

import workbench as wb
from tests.widgets.positions import PAIRS
from workbench.engine.model.registry import all_games
from workbench.engine.play.position import Position
from workbench.widgets.bench.placeholder import placeholder
from workbench.widgets.core import autosave


def everything_shown(user):
    """What the seat gets from each tab, and from a click on each zone."""
    pages = []
    for tab in user.buttons("tabs"):
        user.press(tab)
        pages.append(user.html())
    for place in user.table.cursor.shown.setup.places:
        if place.zone.name not in ("draw", "discard"):  # a click on those may be a move
            user.send("board.click", place.number, 0)
            pages.append(user.html())
            user.press("Log")
    return pages


@pytest.mark.slow
@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
@pytest.mark.parametrize("moves", [7, 22])
def test_changing_unseen_cards_changes_nothing_that_is_sent(bench, game, moves):
    table = wb.deal(game, 3, seed=4)
    table.run(limit=moves, bots="random")
    position = table.position
    for seat in range(3):
        state = position.copy_state()
        for kind in {state.cards[card].kind for card in range(state.card_count)}:
            cards = [c for c in state.cards[: state.card_count] if c.kind == kind]
            unseen = [card for card in cards if not card.seen >> seat & 1]
            faces = random.Random(seat).sample([card.face for card in unseen], len(unseen))
            for card, face in zip(unseen, faces, strict=True):
                card.face = face
        tables = [wb.Table(position), wb.Table(Position.of(position.setup, state))]
        assert dict(tables[0].facts) != dict(tables[1].facts)
        for one in tables:
            one.watch.add("*.hand", "draw", "moves")
        first, second = (everything_shown(bench(one, knowing=seat)) for one in tables)
        assert first == second


@pytest.mark.slow
def test_the_log_the_notes_and_the_future_keep_their_secrets(bench):
    secret = "Queen of Hearts"
    start = {"game": "pairs", "players": 2, "draw": ["QH"], "title": secret, "notes": secret}
    user = bench({**start, "rules": {"must_match": False}, "moves": ["draw", "discard QH"]})
    user.press("Undo")
    user.table.note(secret)
    user.table.breakpoints.add(secret)
    user.click("Ann.hand", secret)
    assert secret in user.html("choices")
    user.set("Eyes", "Bo")
    assert "Ann draws a card." in user.text("side")
    user.press("Debug")
    user.press("Ask", text=secret)
    assert "Bo is not to move" in user.text("message")
    for action in ("files.code", "edit.clear", "trigger.cancel"):
        user.send(action)
        assert "designer's eyes" in user.text("message")
    assert not [page for page in everything_shown(user) if secret in page]


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
def test_the_stored_picture_depends_on_no_hidden_card(game):
    table = wb.deal(game, 3, seed=4)
    table.run(limit=22, bots="random")
    position, state = table.position, table.position.copy_state()
    places = (place for place in position.setup.places if place.zone.seen_by != "everyone")
    hidden = [state.cards[held.id] for place in places for held in position.cards(place)]
    for card, face in zip(hidden, [card.face for card in reversed(hidden)], strict=True):
        card.face, card.pinned = face, True
    other = Position.of(position.setup, state)
    stored = placeholder(position, autosaves=False)
    assert placeholder(other, autosaves=False) == stored
    assert table.facts["discard_top"] in stored["text/plain"]
    assert "is safe" not in stored["text/html"]
    assert "is safe" in placeholder(position, autosaves=True)["text/html"]


def everything_sent(bench, table, seat):
    """The stored picture, and the widget's whole state in each tab at each event so far."""
    table.watch.add(*table.facts)
    user = bench(table, knowing=seat)
    user.look()
    user.odds()
    sent = [placeholder(table.position, autosaves=True), user.html("odds")]
    user.set("Odds bots", "")
    while True:
        for tab in ("Debug", "Log"):
            user.press(tab)
            state = user.view.get_state()
            sent.append({key: value for key, value in state.items() if key != "layout"})
        if not table.undo("event"):
            return sent


def auction_with(bid, taste):
    table = wb.deal("auction", 3, seed=2)
    table.edit.set("Ann.taste", taste)
    table.play(f"bid {bid}")
    return table


@pytest.mark.slow
@pytest.mark.parametrize("other", [(9, "portrait"), (3, "still life")], ids=["bid", "taste"])
def test_anothers_sealed_bid_and_secret_counter_change_nothing_that_is_sent(
    bench, auction, other, monkeypatch, short_training
):
    monkeypatch.setattr(autosave, "is_served", lambda: True)  # or one bench offers another's draft
    for seat, may_know in (("Ann", True), ("Bo", False), ("Cy", False)):
        first = everything_sent(bench, auction_with(3, "portrait"), seat)
        second = everything_sent(bench, auction_with(*other), seat)
        assert first[0] == second[0]
        assert (first != second) == may_know, seat


def test_a_change_of_eyes_takes_a_sealed_bid_off_the_page(bench, auction):
    user = bench(auction_with(9, "portrait"))
    user.press("Lines")
    user.press("Files")
    user.press("Copy as code")
    assert "bid 9" in user.html("board")
    user.set("Eyes", "Cy")
    assert "bid 9" not in str(user.view.get_state())
    assert "Ann: seal a move" in user.text("side")


def test_problems_are_not_told_to_a_seat(bench):
    user = bench(PAIRS, knowing="Ann")
    user.table.edit.move("Darkness", "Bo.hand")
    for action in ("toolbar.step", "toolbar.run", "choices.wait_for_turn"):
        user.send(action)
        assert "Darkness" not in user.html()
    assert "cannot occur" in user.text("choices")


def test_bots_play_until_the_seat_is_to_move(bench):
    user = bench({"game": "pairs", "players": 3}, knowing="Cy")
    user.press("Let bots play until Cy is to move")
    assert user.table.facts["to_move"] == "Cy"
    assert "draw" in user.choices()


def test_analysis_is_closed_for_a_seat(bench):
    user = bench(PAIRS)
    user.press("Analyse")
    user.press("Best move")
    (panel,) = user.widget.children[1].children
    user.set("Eyes", "Bo")
    assert user.widget.children[1].children == ()
    assert panel.comm is None
    assert user.buttons("tabs") == ["Log", "Debug"]


def test_a_viewer_who_leaves_the_table_is_not_replaced_by_the_designer(bench):
    table = wb.deal("pairs", 3)
    user = bench(table, knowing="Cy")
    table.edit.players(2)
    assert "this is now Bo" in user.html()
    assert table.facts["Ann.hand"][0] not in user.html()
