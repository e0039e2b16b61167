"""Whatever a seated tab sends, it gets its screen back, and the saved game is the one in play."""

import asyncio
import html
import json
import random
import re

import pytest

import workbench as wb
from tests.remote.host.visitors import PATIENCE, Visitor, hosted
from tests.seat.player import start
from workbench.history.loading import read_file
from workbench.remote.host import limits
from workbench.seat import Device

TEXTS = ["", " ", "draw", "done", "0", "-1", "1e9", "²", "9" * 5000, "play ?", "<b>", "{0}", "%s"]
TEXTS += ["\0", "\ud800", "a\x85b", "a\u2028 b", "\ufeff", "\uffff", "a\r\n b ", "- a: [", "null"]
VALUES = [*TEXTS, None, True, -1, 0, 1, 2, 5, 10**30, 1.5, float("nan"), [], [[]], {}, {"text": 1}]
FIELDS = ("text", "amount", "number", "card", "to", "seat", "self")


def actions_of(game):
    return [
        f"{owner}.{name}"
        for owner, part in Device(game)._parts.items()
        for name in dir(part)
        if hasattr(getattr(type(part), name, None), "exposed_as")
    ]


def any_message(tab, names, chance):
    """One that the screen offers, or any action, and as often as not with a part replaced."""
    on_screen = re.findall(r'data-do="([^"]*)"', "".join(tab.screen["slots"].values()))
    actions = [
        *tab.offered[:9],
        *(json.loads(html.unescape(action)) for action in on_screen[-9:]),
        ["board.click", chance.randrange(-1, 20), chance.randrange(-1, 9)],
        [chance.choice(names), *chance.choices(VALUES, k=chance.randrange(3))],
    ]
    action = chance.choice(actions)
    takes_text = action[0] in ("choices.play", "ending.remark")
    fields = {"text": chance.choice(TEXTS)} if takes_text else {}
    message = {"action": action, "fields": fields, "version": tab.screen["version"]}
    holder, keys = chance.choice(
        [(action, range(len(action))), (fields, FIELDS), (message, [*message, "size"])]
    )
    if chance.random() < 0.5:
        holder[chance.choice(keys)] = chance.choice([*VALUES, chance.choices(VALUES, k=2)])
    return message if chance.random() < 0.95 else chance.choice(VALUES)


async def answered(tab):
    """The host takes a tab's frames in order, so its pong follows all that it had to say."""
    pong = asyncio.Event()
    tab.socket.on_pong = lambda _: pong.set()
    tab.socket.ping()
    await asyncio.wait_for(pong.wait(), PATIENCE)
    await asyncio.sleep(0)


async def fuzz(game, path, seed, messages):
    """Every seat is a person's. The last third of the messages come once the game is over."""
    chance, names = random.Random(seed), actions_of(game)
    async with hosted(game, path) as links:
        tabs = [await Visitor.sit(link) for link in links]
        listeners = [asyncio.create_task(tab.hear_to_the_end()) for tab in tabs]
        for number in range(messages):
            if number == 2 * messages // 3:
                game.stop()
            seat = chance.choice([*game.humans, *[game.waiting_for or 0] * 2])
            before, may_act, heard = game.node, seat == game.waiting_for, len(tabs[seat].heard)
            await tabs[seat].send(message := any_message(tabs[seat], names, chance))
            for tab in (tabs[seat], *tabs):
                await answered(tab)
            assert game.fault is None, message
            assert len(tabs[seat].heard) > heard or game.private_decision(game.node), message
            assert game.node is before or may_act, message
        await tabs[0].act(["ending.rate", 0, 3])
        await answered(tabs[0])
        assert not any(listener.done() for listener in listeners)
        for listener in listeners:
            listener.cancel()
    saved = read_file(path)
    assert (saved.tip.step, saved.playtest) == (game.node.step, game.record)
    assert wb.Table(saved.tip.position).facts == wb.Table(game.position).facts


@pytest.mark.slow
async def test_any_message_is_answered_and_harms_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_A_SECOND", 10**6)
    game = start(wb.deal("pairs", 2, seed=1), 0, 1)
    await fuzz(game, tmp_path / "game.yaml", seed=0, messages=120)
    assert game.node.step > 3
