import pytest

import workbench as wb
from workbench.engine.model.records import to_bytes
from workbench.engine.play.packing import pack, unpack


@pytest.mark.parametrize("game", ["pairs", "hoarders"])
@pytest.mark.parametrize("constants_change", [False, True])
def test_a_state_comes_back_byte_for_byte(game, constants_change):
    setup = wb.deal(game).position.setup
    state = setup.undealt_state()
    setup.game.program.deal(state)
    state.engine_tables.face_count += constants_change
    assert to_bytes(unpack(setup, pack(setup, state))) == to_bytes(state)
