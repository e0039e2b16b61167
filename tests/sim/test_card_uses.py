"""The rows that `Game.plays` gives."""

import dataclasses

import workbench as wb
from workbench.engine.model.state import NONE
from workbench.sim.card_uses import card_uses, number_uses


def test_plays_of_one_name_are_one_use(partner_hearts):
    class Named(type(partner_hearts)):
        def plays(self, setup):
            play = super().plays(setup)[0]
            others = [{"option": 1}, {"option": 3, "name": "Trick"}]
            return [play, *(dataclasses.replace(play, **changes) for changes in others)]

    uses = card_uses(wb.deal(Named()).position.setup)
    assert [(use.name, use.is_ability) for use in uses] == [("2 of Clubs", False), ("Trick", True)]
    assert number_uses(uses).tolist() == [[[0, 0, NONE, 1]]]
