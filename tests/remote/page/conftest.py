from tests.custom.conftest import own_games

__all__ = ["own_games"]
