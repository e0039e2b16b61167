game: hoarders
title: The Merchant works round a Restriction
notes: The Merchant is an invented card.
phase: hoard
players:
  - {name: Ann, goal: Goal A, hand: [], hoarders: [Merchant, Merchant], restriction: Restriction A}
  - {name: Bo, hand: []}
moves:
  - move: use Merchant taking 1 yellow
    note: A plain gain of a restricted colour is legal, and gives nothing (H10).
    expect: {Ann.yellow: 0}
  - {move: use Merchant taking 1 red, expect: {Ann.red: 1}}
