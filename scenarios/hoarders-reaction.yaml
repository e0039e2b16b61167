game: hoarders
title: A reaction takes the win away
notes: Ann has her 20 yellow, but wins only at the end of her turn (H15). The Pickpocket is an invented card.
phase: play
players:
  - {name: Ann, goal: Goal A, hand: [], tokens: {yellow: 20}}
  - {name: Bo, goal: Goal B, hand: [Spyglass]}
  - {name: Cy, goal: Goal C, hand: [Pickpocket, Assassin]}
moves:
  - move: done
    note: Bo has no reaction, and is skipped (H13).
    expect: {phase: react, to_move: Cy}
  - {refuse: play Assassin, because: H13}
  - play Pickpocket on Ann taking 2 yellow
  - done
expect: {Ann.yellow: 18, Cy.yellow: 2, ending: null, turn: Bo}
