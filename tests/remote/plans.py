from workbench.remote.planning import make_plan


def plan_for(game="pairs", **given):
    usual = {"players": None, "rules": None, "deck": None, "bots": "greedy", "humans": 2}
    return make_plan(game, **{"seed": None, **usual, **given})
