"""Play at a hosted table, over real sockets."""

import asyncio
import threading

import pytest

import workbench as wb
from tests.remote.host.visitors import PATIENCE, Visitor, hosted
from tests.seat.player import start
from tests.seat.twins import ASKED, SKIPPED, STEAL, theft

pytestmark = pytest.mark.slow


async def test_a_move_is_saved_before_anyone_sees_it(tmp_path):
    game, path = start(wb.deal("pairs", 2), "Ann", "Bo"), tmp_path / "game.yaml"
    async with hosted(game, path) as links:
        tabs = [await Visitor.sit(link) for link in links]
        for step in range(1, 5):
            await tabs[game.waiting_for].type(game.position.moves()[0])
            await tabs[0].reach(step)
            assert wb.load(path).document() == game.document()
            await tabs[1].reach(step)


async def test_clicks_at_once_or_stale_ones_make_one_move(auction, tmp_path):
    game = start(wb.deal("auction", 2), "Ann", "Bo")
    async with hosted(game, tmp_path / "game.yaml") as (for_ann, for_bo):
        ann, again, bo = [await Visitor.sit(link) for link in (for_ann, for_ann, for_bo)]
        stale = ann.screen["version"]
        await asyncio.gather(ann.type("bid 1"), again.type("bid 1"), ann.type("bid 1"))
        await bo.reach(1)
        await bo.type("bid 2")
        await bo.reach(2)
        assert "bid 3" in game.position.moves()
        assert game.waiting_for == 0
        late = await Visitor.sit(for_ann)
        await late.send({"action": ["choices.play"], "fields": {"text": "bid 3"}, "version": stale})
        await late.hear()
        assert [node.change.text for node in game.node.line()[1:]] == ["bid 1", "bid 2"]


async def bytes_for_each_seat(table, moves, path):
    game = start(table, "Ann", "Bo", "Cy")
    async with hosted(game, path) as links:
        tabs = [await Visitor.sit(link) for link in links]
        for step, move in enumerate(moves, start=1):
            await tabs[game.waiting_for].type(move)
            for tab in tabs:
                await tab.reach(step)
        for action in ("ending.stop", "ending.finish", "game.advance"):
            for tab in tabs:
                await tab.act([action])
                await tab.hear()
    return [tab.heard for tab in tabs]


async def test_sealed_moves_and_secret_counters_change_no_byte_for_others(auction, tmp_path):
    heard = []
    for bid, taste in ((3, "portrait"), (7, "landscape")):
        table = wb.deal("auction", 3)
        table.edit.set("Ann.taste", taste)
        heard.append(await bytes_for_each_seat(table, [f"bid {bid}", "bid 1"], tmp_path / "a.yaml"))
    assert [one == other for one, other in zip(*heard, strict=True)] == [False, True, True]


async def test_hidden_cards_and_the_seed_change_no_byte_for_others(tmp_path):
    table = wb.deal("hoarders", 3)
    while table.position.phase.name == "draft":
        table.step()
    one, other = (wb.Table(table.position).document() for _ in range(2))
    hand, pile = other["players"][2]["hand"], other["draw"]
    hand[:], pile[-len(hand) :] = pile[-len(hand) :], hand[:]
    other["seed"] = 99
    moves = [table.moves()[0]]
    heard = [
        await bytes_for_each_seat(wb.load(d), moves, tmp_path / "a.yaml") for d in (one, other)
    ]
    assert [one == other for one, other in zip(*heard, strict=True)] == [True, True, False]


async def test_the_table_answers_while_a_bot_thinks(auction, tmp_path):
    thinking, done = threading.Event(), threading.Event()

    def slow(view, moves):
        thinking.set()
        done.wait(PATIENCE)
        return moves[0]

    game = start(wb.deal("auction", 2), "Bo", bots=slow)
    async with hosted(game, tmp_path / "game.yaml") as (link,):
        bo = await Visitor.sit(link)
        assert await asyncio.to_thread(thinking.wait, PATIENCE)
        assert (await Visitor.sit(link)).step == 0
        done.set()
        await bo.reach(1)


async def test_a_bot_that_fails_tells_its_cause_only_to_the_host(auction, tmp_path, capsys):
    def broken(view, moves):
        raise KeyError("my taste is portraits")

    game = start(wb.deal("auction", 2), "Ann", bots=broken)
    async with hosted(game, tmp_path / "game.yaml") as (link,):
        ann = await Visitor.sit(link)
        await ann.type("bid 1")
        await ann.reach(1)
        assert "A bot has failed" in (await ann.hear())["trouble"]
    assert "my taste" in capsys.readouterr().err
    assert "my taste" not in "".join(ann.heard)


async def test_play_goes_on_with_a_warning_while_saving_fails(auction, tmp_path, capsys):
    game, path = start(wb.deal("auction", 2), "Ann", "Bo"), tmp_path / "gone" / "game.yaml"
    async with hosted(game, path) as links:
        ann, bo = [await Visitor.sit(link) for link in links]
        await ann.type("bid 1")
        assert "cannot save" in (await bo.hear())["trouble"]
        await bo.reach(1)
        path.parent.mkdir()
        await bo.type("bid 2")
        assert await bo.hear() == {"trouble": ""}
    assert wb.load(path).node.step == 2
    assert "Cannot write" in capsys.readouterr().err


async def test_that_a_player_was_asked_and_passed_changes_no_byte_for_others(tmp_path):
    async def heard(bos_card):
        game = start(theft(bos_card), "Ann", "Bo", "Cy")
        async with hosted(game, tmp_path / "game.yaml") as links:
            ann, bo, cy = [await Visitor.sit(link) for link in links]
            await ann.type(STEAL)
            await bo.hear()
            while bo.offered:
                await bo.type("pass")
                await bo.hear()
            await asyncio.gather(ann.hear(), cy.hear())
        return ann.heard, bo.heard, cy.heard

    pairs = zip(await heard(ASKED), await heard(SKIPPED), strict=True)
    assert [one == other for one, other in pairs] == [True, False, True]
