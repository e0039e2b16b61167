game: hoarders
title: A Goal is met, and wins at the end of the turn
phase: hoard
players:
  - {name: Ann, goal: Goal C, hand: [], hoarders: [Assassin], tokens: {red: 19}}
  - {name: Bo, goal: Goal B, hand: [], tokens: {blue: 20}}
moves:
  - move: use Assassin 1
    note: Both now hold what their Goals ask. Nobody wins on another's turn (H15).
    expect: {Ann.red: 20, ending: null}
  - done
  - done
expect: {ending: goal_met, winner: Ann}
