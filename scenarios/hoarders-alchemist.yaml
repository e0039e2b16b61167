game: hoarders
title: The Alchemist answers a Restriction on another's turn
notes: The Alchemist is an invented card. Its second ability is an anytime ability (H14).
phase: hoard
players:
  - {name: Ann, goal: Goal C, hand: [], hoarders: [Alchemist], tokens: {blue: 2}}
  - {name: Bo, goal: Goal A, hand: [Restriction C]}
draw: [Goal B]
moves:
  - {move: use Alchemist 1 giving 2 blue taking 2 red, expect: {Ann.red: 2, Ann.blue: 0}}
  - done
  - done
  - draw
  - done
  - play Restriction C on Ann
  - move: done
    note: Ann now has something to do, so her window opens.
    expect: {phase: react, to_move: Ann}
  - use Alchemist 2 on Ann
expect: {Ann.restriction: null, discard: [Restriction C, Alchemist]}
