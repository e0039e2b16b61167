from tests.custom.conftest import own_rules

__all__ = ["own_rules"]
