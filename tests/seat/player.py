"""Playing at a `Device` without a browser, by the buttons in the HTML that it sends."""

import json

import workbench as wb
from tests.widgets.driver import parsed, text_of
from workbench.history.loading import Scenario
from workbench.seat import Device, Playtest


def start(source, *humans, bots="greedy"):
    """A playtest from a table, a position or a scenario."""
    if not isinstance(source, wb.Table):
        source = wb.load(source) if isinstance(source, dict) else wb.Table(source)
    return Playtest.start(Scenario(source.node), humans or [0], bots)


class Player:
    """`sent` holds every update as it would go over the wire."""

    def __init__(self, game, seats=None, **options):
        self.game, self.device, self.sent = game, Device(game, seats, **options), []
        self.look()

    def look(self):
        self.sent.append(json.dumps(self.device.update()))
        self.screen = json.loads(self.sent[-1])

    def send(self, *action, version=None, **fields):
        version = version or self.screen["version"]
        self.device.receive({"action": list(action), "fields": fields, "version": version})
        self.look()

    def page(self, *slots):
        return parsed("".join(self.screen["slots"][slot] for slot in slots or self.screen["slots"]))

    def text(self, *slots):
        return text_of(self.page(*slots))

    def buttons(self, *slots):
        return [text_of(button) for button in self.page(*slots).iter("button")]

    def press(self, name, **fields):
        found = [button for button in self.page().iter("button") if text_of(button) == name]
        assert found, f"no {name!r} among {self.buttons()}"
        self.send(*json.loads(found[0].get("data-do")), **fields)

    def type(self, move, **options):
        self.send("choices.play", text=move, **options)

    def click(self, zone, card=None):
        position = self.game.position
        place = position.setup.place_of[zone]
        names = [held.card.name for held in position.cards(place)]
        self.send("board.click", place.number, names.index(card) if card else 0)

    def wait(self):
        """Let the bots play, as the client does."""
        while self.screen["pause"] is not None:
            self.send("game.advance")

    def press_any(self, chance):
        """Press one of the buttons that make a move, or that pass the device on."""
        buttons = self.page("choices").iter("button")
        looks = ("wb-move", "wb-primary")
        offered = [b for b in buttons if (b.get("class") or "").startswith(looks)]
        self.send(*json.loads(chance.choice(offered).get("data-do")))
