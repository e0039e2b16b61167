"""The figures that the stand-in deck is tuned to, and how often large games of Pairs stall."""

import workbench as wb
from benchmarks.measure import show

GOAL_TOLERANCE = 3  # points either side of a third


def stand_in_deck(players: int) -> None:
    report = wb.report("hoarders", players=players, games=10_000)
    label = f"Hoarders, {players} players"
    for goal, row in report[report.section == "winners"].iterrows():
        figure = f"{label}, {goal}: {row.value:.1%} ({row.low:.1%} to {row.high:.1%})"
        show(figure, 100 * abs(row.value - 1 / 3), "from a third", at_most=GOAL_TOLERANCE)
    show(f"{label}: stalled", 100 * report.value["stalled"], "%", at_most=2)
    for bound in ({"at_least": 8}, {"at_most": 15}):
        show(f"{label}: median rounds", report.value["median rounds"], **bound)


def other_yellow_cards() -> None:
    """Why the deck has one Leprechaun and five Prospectors."""
    prospector = "Gain 1 yellow | Remove this card: Gain 4 yellow"
    deck = wb.load_deck("hoarders").change("Leprechaun", count=3)
    deck = deck.change("Prospector", count=3, text=prospector)
    share = wb.report("hoarders", deck=deck, games=10_000).value["won with Goal A"]
    show("three Leprechauns and three poorer Prospectors: Goal A", 100 * share, "% of wins")


def large_tables() -> None:
    over = {
        "players": [6, 8],
        "colours": ["red_blue", "all"],
        "piles_out": ["play_on", "both_piles", "draw_pile"],
    }
    print(wb.sweep("pairs", over, measures=["stalled", "rounds"], games=20_000).to_string())


if __name__ == "__main__":
    for count in (3, 4):
        stand_in_deck(count)
    other_yellow_cards()
    large_tables()
