import asyncio
import inspect

import pytest

from workbench.tasks.executor import run_in_background


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    """Run an `async def` test. It gets a thread, since Playwright may have a loop on this one."""
    if not inspect.iscoroutinefunction(test := pyfuncitem.obj):
        return None
    arguments = {name: pyfuncitem.funcargs[name] for name in inspect.signature(test).parameters}
    run_in_background(lambda: asyncio.run(test(**arguments))).result()
    return True
