"""Making moves on the bench, and keeping it in step with its table."""

import threading

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

import workbench as wb
from tests.widgets.driver import BenchDriver
from tests.widgets.positions import HOARDERS, PAIRS
from workbench.engine.model.registry import all_games
from workbench.ui.move_builder import MoveBuilder
from workbench.widgets import Panel
from workbench.widgets.bench.bench import panel_names
from workbench.widgets.bench.sections import odds as odds_tab


def test_a_card_shows_what_it_can_do_and_a_second_card_completes_the_move(bench):
    user = bench(PAIRS)
    raised = user.page("choices").find(".//*[@data-targets]").get("data-targets").split()
    usable = {"Ann.table": ["9C", "3C"], "Ann.hand": ["9H", "4K"], "Ann.specials": ["Wheel"]}
    spots = [user.address(zone, card) for zone, cards in usable.items() for card in cards]
    assert sorted(raised) == sorted(f"{place}.{index}" for place, index in spots)
    user.click("Ann.table", "9C")
    assert sorted(user.choices()) == [
        "match 9 of Hearts with 9 of Clouds",
        "play Wheel with 9 of Clouds",
    ]
    assert user.table.node.step == 0
    user.click("Ann.specials", "Wheel")
    assert user.table.facts["Ann.pairs"] == [("9 of Clouds", "Wheel")]


@pytest.mark.slow
def test_a_trade_is_built_a_choice_at_a_time(bench):
    user = bench(HOARDERS)
    user.click("Ann.hoarders", "Artificer")
    exchange = "(Exchange 3 of one colour for 3 of another player's)"
    assert user.choices() == [
        f"use Artificer 1 … {exchange}",
        "use Artificer 2 (Remove this card: Draw 5)",
    ]
    user.key("1")
    assert f"use Artificer 1 … {exchange} On which player?" in user.text("choices")
    assert user.choices() == ["on Bo …", "on Cy …"]
    user.send("board.click_seat", 2)
    user.press("Back")
    user.send("board.click_seat", 1)
    user.press("giving 3 blue …")
    assert len(user.choices()) == 3  # with no red, one or two
    user.press("taking 1 red 2 yellow")
    assert (
        user.table.node.change.text == "use Artificer 1 on Bo giving 3 blue taking 1 red 2 yellow"
    )
    assert [user.table.facts[f"Bo.{c}"] for c in ("blue", "red", "yellow")] == [3, 1, 2]


@pytest.mark.slow
@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
def test_every_legal_move_is_reached_by_exactly_one_run_of_choices(game):
    def reached(choosing):
        options = choosing.options()
        assert len({option.text for option in options}) == len(options)
        for option in options:
            if len(option.moves) == 1:
                yield option.moves[0]
            else:
                assert len(option.moves) < len(choosing.moves)
                yield from reached(choosing.narrowed(option.moves))

    table = wb.deal(game, 3, seed=2)
    while table.moves() and table.node.step < 120:
        assert sorted(reached(MoveBuilder(tuple(table.moves())))) == sorted(table.moves())
        table.step(bots="random")


def test_a_pile_is_drawn_from_or_else_spread_out(bench):
    user = bench({"game": "pairs", "players": 2, "draw": ["QH"], "discard": ["8D", "AD"]})
    user.click("draw")
    assert "Queen of Hearts" in user.table.facts["Ann.hand"]
    user.click("discard")
    assert "2 cards in the discard pile" in user.text("choices")
    assert "Ace of Diamonds" in user.text("choices")


def test_darkness_is_answered_by_clicking_in_the_draw_pile(bench):
    user = bench({**PAIRS, "draw": ["QH", "3D"]})
    user.table.trigger("Darkness")
    user.click("draw")
    user.click("draw", "3D")
    user.click("Ann.table", "3C")
    assert [set(pair) for pair in user.table.facts["Ann.pairs"]] == [
        {"3 of Clouds", "3 of Diamonds"}
    ]


def test_a_card_that_can_do_nothing_and_a_refused_move_cite_their_rule(bench):
    user = bench(HOARDERS)
    user.click("Ann.hand", "Pardon")
    assert "H6" in user.text("message")
    user = bench(PAIRS)
    user.press("Play", text="discard 4K")
    assert "P8" in user.text("message")
    assert 'role="alert"' in user.html("message")
    assert user.table.node.step == 0


def test_a_click_on_an_old_picture_is_dropped_but_undo_is_not(bench):
    user = bench({"game": "pairs", "players": 2})
    old = user.view.revision
    user.table.play("draw")
    user.send("choices.play", revision=old, text=user.table.moves()[0])
    assert user.table.node.step == 1
    assert "ignored" in user.text("message")
    user.send("toolbar.undo", revision=old)
    assert user.table.node.step == 0


def test_only_actions_can_be_called(bench):
    user = bench(PAIRS)
    for name in ("files._open", "toolbar.close", "table.save", "nonsense"):
        user.send(name)
        assert 'role="alert"' in user.html("message")


def test_an_unexpected_error_is_shown_with_its_traceback(bench, monkeypatch):
    user = bench(PAIRS)
    monkeypatch.setattr(user.table, "step", lambda *_, **__: 1 / 0)
    user.view.receive({"action": ["toolbar.step"], "revision": 0})
    assert "ZeroDivisionError" in user.text("message")
    assert "Traceback" in user.text("message")


@pytest.mark.slow
def test_a_change_in_a_cell_shows_in_the_bench_and_in_every_lone_panel(bench):
    user = bench(PAIRS)
    panels = {name: BenchDriver(Panel(user.table, name)) for name in panel_names()}
    user.table.play("match 9H with 9C")
    for shown in (user, panels["log"]):
        assert "Ann pairs 9 of Hearts with 9 of Clouds." in shown.text("side")
    panels["table"].press("Undo")
    assert "match 9 of Hearts with 9 of Clouds" in user.choices()
    panels["trigger"].press("Crone")
    panels["trigger"].press("Fire")
    assert user.table.facts["Bo.pairs"] == 0
    for panel in panels.values():
        assert not panel.html("message")
        panel.widget.close()


@pytest.mark.slow
def test_a_bench_whose_output_is_gone_stops_drawing(bench):
    user = bench(PAIRS)
    user.set("Odds bots", "")
    user.look()
    user.press("Analyse")
    user.press("Best move")
    user.press("Log")
    user.view.receive({"size": None})
    assert user.widget.children[1].children == ()
    user.table.step()
    assert user.html() == ""
    user.look()
    assert "1. Ann: " in user.text("side")


@pytest.mark.slow
def test_a_long_history_sends_no_more_than_a_short_one(bench):
    table = wb.deal("hoarders", 2, rules={"goal_tokens": 99})
    table.run(limit=200)
    user = bench(table)
    assert len(list(user.page("side").iter("li"))) == 16
    user.press("Show earlier steps")
    assert len(list(user.page("side").iter("li"))) == 116


@pytest.mark.slow
def test_odds_are_cancelled_when_the_position_changes(bench, monkeypatch):
    real, began, cancelled_at = odds_tab.stream_odds, threading.Event(), []

    def stream(position, *, cancelled, **options):
        if not began.is_set():
            began.set()
            while not cancelled():
                threading.Event().wait(0.01)
            cancelled_at.append(position)
        yield from real(position, cancelled=cancelled, **options)

    monkeypatch.setattr(odds_tab, "stream_odds", stream)
    user = bench(PAIRS)
    user.look()
    assert began.wait(60)
    user.press("Bot move")
    user.odds()
    assert cancelled_at == [user.table.root.position]
    odds = user.table.odds(playouts=20_000, seed=0, exact=False).iloc[0]
    assert f"Ann{odds.win:.1%}{100 * odds.low:.1f}–{100 * odds.high:.1f}" in user.text("odds")
    assert "20,000 playouts" in user.text("odds")


def test_display_leaves_a_picture_and_plain_text(bench):
    user = bench(PAIRS, knowing="Bo")
    InteractiveShell.instance()
    try:
        with capture_output() as captured:
            user.widget._ipython_display_()
    finally:
        InteractiveShell.clear_instance()
    picture, widget = (output.data for output in captured.outputs)
    assert "data:image/svg+xml" in picture["text/html"]
    assert "hand: ?, ?" in picture["text/plain"]
    assert widget["text/plain"] == "<Bench: pairs, 2 players>"


def test_bad_arguments_are_named():
    table = wb.load(PAIRS)
    with pytest.raises(wb.WorkbenchError, match=r"wb\.load"):
        wb.Bench("pairs")
    with pytest.raises(wb.WorkbenchError, match='"log"'):
        Panel(table, "logs")
    with pytest.raises(wb.WorkbenchError, match="designer's eyes"):
        Panel(table, "files", knowing="Bo")


def test_a_card_can_be_played_from_the_last_event_of_a_move(bench):
    user = bench({**PAIRS, "moves": ["match 9H with 9C"]})
    user.table.undo()
    user.table.redo("event")
    user.click("Ann.specials", "Wheel")
    assert sorted(user.choices()) == ["with 3 of Clouds", "with 4 of Knives"]


@pytest.mark.slow
def test_a_player_who_goes_out_and_loses_is_not_said_to_have_won_by_it(bench):
    players = [{"name": "Ann", "table": ["2H", "2C"]}, {"name": "Bo", "pairs": 2}]
    user = bench({"game": "pairs", "phase": "act", "players": players})
    user.table.play("match 2H with 2C")
    user.look()
    user.odds()
    assert "Bo wins. Ending: went out." in user.text("choices")
    assert "Ann0.0%Bo100.0%The game is over." in user.text("odds")


def test_a_stalled_game_is_nobodys_win_wherever_it_is_shown(bench):
    user = bench(wb.deal("pairs", 3, seed=1, rules={"round_limit": 1}))
    user.press("Run")
    ahead = user.table.facts["winner"]
    for slot in ("board", "choices"):
        assert f"Nobody wins. Ending: stalled, with {ahead} ahead" in user.text(slot)
    assert f"{ahead} wins" not in user.text("board", "choices", "side") + repr(user.table)
    assert "winner" not in user.text("board")


def test_each_card_that_is_seen_has_an_enlargement_for_the_script_to_link(bench):
    board = bench(PAIRS).page("board")
    cards = [card.get("data-zoom") for card in board.iterfind(".//*[@data-zoom]")]
    enlarged = [use.get("data-zoomed") for use in board.iterfind(".//use[@data-href]")]
    assert cards
    assert sorted(enlarged) == sorted(cards)
