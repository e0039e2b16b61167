game: hoarders
title: The Oracle spends blue to learn a Goal
notes: The Oracle is an invented card. Look at the table as Ann, and then as Cy.
phase: hoard
players:
  - {name: Ann, goal: Goal B, hand: [], hoarders: [Oracle, Oracle], tokens: {blue: 1}}
  - {name: Bo, goal: Goal C, hand: [], tokens: {yellow: 9, red: 8}}
  - {name: Cy, hand: []}
moves:
  - {refuse: use Oracle 2 on Bo, because: H7, note: Ann cannot pay yet.}
  - {move: use Oracle 1, note: One copy earns what the other spends.}
  - {move: use Oracle 2 on Bo, note: Only Ann learns that the yellow is a bluff (H17).}
expect: {Ann.blue: 0, pool.blue: 30}
