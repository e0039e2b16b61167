"""The games that come with the bench. They use nothing of it but the kit."""

from workbench.games.hoarders import Hoarders
from workbench.games.pairs import Pairs

GAMES = (Pairs(), Hoarders())
