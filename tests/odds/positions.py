"""Small positions whose odds can be worked out on paper."""

import workbench as wb

NO_AWARDS = {"award": "none"}


def pairs(*seats, **keys):
    names = ("Ann", "Bo", "Cy", "Di")
    players = [{"name": name, **seat} for name, seat in zip(names, seats, strict=False)]
    return wb.load({"game": "pairs", "players": players, **keys})


def hoarders(*seats, **keys):
    names = ("Ann", "Bo", "Cy", "Di")
    players = [{"name": name, **seat} for name, seat in zip(names, seats, strict=False)]
    return wb.load({"game": "hoarders", "players": players, **keys})


def before_a_draw(bo_holds="2C", **keys):
    """Ann holds three ranks, so nine cards would pair. 58 cards lie in the draw pile."""
    ann, bo = {"table": ["2H", "3H"], "hand": ["4K"]}, {"table": ["5H", "6H"], "hand": [bo_holds]}
    return pairs(ann, bo, **keys)


def endgame(**keys):
    """Ann draws first from a 9, a 3 and a King, and the game stalls after one round.

    With the 9 she goes out and wins. She discards a 3, which Bo takes to win. With the King she
    discards her 4, and Bo draws the 3 to win or the 9 to stall. So: 1/3, 1/2 and 1/6 stalled.
    """
    table = pairs(
        {"table": ["9C"], "hand": ["4K"], "pairs": [["0H", "0C"]]},
        {"table": ["3H"], "hand": ["6H"], "pairs": [["AH", "AC"]]},
        draw=["9H", "3C", "KD"],
        rest="out",
        rules={**NO_AWARDS, "round_limit": 1},
        **keys,
    )
    table.edit.pin("draw", 0)
    return table


def last_trick(cards=("2C", "AC", "QS", "3H"), scores=(-5, 0, -4, -3), **keys):
    """Partner Hearts. Ann leads her 2 of Clubs, and whoever holds the Ace takes 14 points."""
    seats = zip(("Ann", "Bo", "Cy", "Di"), cards, scores, strict=True)
    players = [{"name": name, "hand": [card], "score": score} for name, card, score in seats]
    return wb.load({"game": "partner_hearts", "players": players, "rest": "out", **keys})


def last_lot(taste="portrait", bid=5, **keys):
    """Auction, at 0 to 0. Bo has sealed his bid for the last lot, a landscape worth 6.

    A greedy Ann bids 5, 6 or 7. So does Bo, or 7, 8 or 9 if he likes landscapes, so to Ann his
    bids from 5 to 9 have the chances 2, 2, 3, 1 and 1 in 9. Equal bids share the win.
    """
    players = [
        {"name": "Ann", "coins": 12, "taste": "portrait"},
        {"name": "Bo", "coins": 12, "taste": taste, "sealed": f"bid {bid}"},
    ]
    return wb.load(
        {"game": "auction", "players": players, "sale": "The High Pass", "rest": "out", **keys}
    )


def fraction(result):
    assert result.attrs["exact"]
    return result["fraction"].iloc[0]


def assert_near(result, truth):
    """Twice a 95% interval is about four standard errors."""
    share, low, high = result.iloc[0][["chance", "low", "high"]]
    assert not result.attrs["exact"]
    assert abs(share - truth) <= high - low


def assert_covers(result, name, truths):
    """Twice a 95% interval is about four standard errors."""
    low, high = ("low", "high") if name == "win" else (f"{name}_low", f"{name}_high")
    assert not result.attrs["exact"]
    assert (abs(result[name] - truths) <= result[high] - result[low]).all()
