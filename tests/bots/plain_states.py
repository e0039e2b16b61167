"""States whose hooks are plain Python, so that a test can run and watch any rule uncompiled."""

from workbench.engine.backend.game_hooks import hooks_of
from workbench.engine.backend.plain import PlainHook

_alive = []


def installed(position):
    """A copy of the state, with greedy in every seat."""
    state = position.copy_state()
    for slot, hook in hooks_of(position.setup).items():
        _alive.append(PlainHook(hook.body))
        slot.write(state, _alive[-1].address)
    state.code.bots[:] = [state.code.greedy] * len(state.code.bots)
    return state
