import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def private_drafts(tmp_path_factory):
    """Keep the tests' unsaved work out of the user's data folder."""
    os.environ["WORKBENCH_DRAFTS"] = str(tmp_path_factory.mktemp("drafts"))
