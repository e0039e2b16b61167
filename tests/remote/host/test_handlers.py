"""Who gets in, and how much they may send."""

import pytest
from tornado.httpclient import AsyncHTTPClient, HTTPClientError

import workbench as wb
from tests.remote.host.visitors import Visitor, hosted
from tests.seat.player import start
from workbench.remote.host import limits
from workbench.remote.host.handlers import TRY_LATER, TURNED_AWAY

pytestmark = pytest.mark.slow

TOO_BIG = 1009


@pytest.fixture
def server(tmp_path):
    game = start(wb.deal("pairs", 2), "Ann", "Bo")
    return hosted(game, tmp_path / "game.yaml", public="https://tunnel.example")


def fetch(link, path="", **headers):
    return AsyncHTTPClient().fetch(
        link.partition("#")[0] + path, headers=headers, raise_error=False
    )


async def test_the_page_holds_no_game_and_nothing_else_is_served(server):
    async with server as (link, _):
        page = await fetch(link)
        assert page.headers["Referrer-Policy"] == "no-referrer"
        assert [word for word in (b"Pairs", b"Ann", b"secret0") if word in page.body] == []
        assert [(await fetch(link, path)).code for path in ("game.yaml", "static/")] == [404, 404]
        assert (await fetch(link, Host="elsewhere.example")).code == 403


async def test_host_and_origin_are_checked(server):
    async with server as (link, _):
        for headers in (
            {"Origin": "https://elsewhere.example"},
            {"Origin": "http://127.0.0.1:1"},
            {"Origin": "null"},
            {"Origin": None},
            {"Origin": "http://elsewhere.example", "Host": "elsewhere.example"},
        ):
            with pytest.raises(HTTPClientError, match="403"):
                await Visitor.connect(link, **headers)
        await Visitor.sit(link, Origin="https://tunnel.example")
        await Visitor.sit(link, Origin="https://tunnel.example", Host="tunnel.example")


async def test_without_a_link_nothing_is_sent(server):
    firsts = (
        '{"secret": "secret"}',
        '{"secret": ["secret0"]}',
        '{"size": [9, 9]}',
        "7",
        "{",
        "[" * 9999,
    )
    async with server as (link, _):
        for first in firsts:
            stranger = await Visitor.connect(link)
            await stranger.socket.write_message(first)
            assert (await stranger.hear_to_the_end(), stranger.heard) == (TURNED_AWAY, [])


async def test_silent_strangers_are_few_and_do_not_stay(server, monkeypatch):
    monkeypatch.setattr(limits, "MOST_STRANGERS", 2)
    async with server as (link, _):
        oldest, _ = [await Visitor.connect(link) for _ in range(2)]
        await Visitor.sit(link)
        await oldest.hear_to_the_end()
        assert oldest.socket.close_reason == "The host is busy."
        monkeypatch.setattr(limits, "SECONDS_TO_SHOW_LINK", 0.01)
        assert await (await Visitor.connect(link)).hear_to_the_end() == TRY_LATER


async def test_a_message_has_a_limit_of_size_that_the_longest_remarks_fit(server):
    async with server as (link, _):
        ann = await Visitor.sit(link)
        await ann.act(["ending.remark", 0], text="\x01" * 4000)
        assert await ann.hear()
        await ann.type("x" * limits.MOST_MESSAGE_BYTES)
        assert await ann.hear_to_the_end() == TOO_BIG


async def test_a_seat_has_a_limit_of_rate_that_a_new_tab_does_not_lift(server, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_AT_ONCE", 4)
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 0)
    async with server as (for_ann, for_bo):
        ann = await Visitor.sit(for_ann)  # which takes two messages
        assert [bool(await ann.look()) for _ in range(3)] == [True, True, False]
        again = await Visitor.connect(for_ann)
        await again.send({"secret": "secret0"})
        assert (await again.hear_to_the_end(), again.heard) == (TRY_LATER, [])
        await Visitor.sit(for_bo)


async def test_the_oldest_of_too_many_tabs_is_closed(server):
    async with server as (link, _):
        oldest, second, *_ = [await Visitor.sit(link) for _ in range(limits.MOST_TABS + 1)]
        assert await oldest.hear_to_the_end() == TURNED_AWAY
        assert await second.look()


def test_the_rate_refills_up_to_its_burst():
    now = 0
    rate = limits.RateLimit(lambda: now)
    allowed = []
    for now in (0, 1, 1000):  # noqa: B007
        allowed.append(sum(rate.allows_one_more() for _ in range(200)))
    assert allowed == [60, 20, 60]
