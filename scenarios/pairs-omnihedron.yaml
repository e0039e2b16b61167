game: pairs
title: The Omnihedron evens out the tables
notes: Bo is one card from going out, with the most pairs.
phase: act
players:
  - {name: Ann, table: [2C, 5D, 7K, 10H, QC], hand: [9H], specials: [Omnihedron], pairs: 1}
  - {name: Bo, table: [3H], hand: [6H], pairs: 3}
  - {name: Cy, table: [4D, 8C, JK, KD], hand: [0C], pairs: 1}
moves:
  - move: play Omnihedron
    note: Ten cards are dealt back, starting with Bo, who therefore gets the odd one (P28).
expect: {Ann.table: 3, Bo.table: 4, Cy.table: 3, Bo.pairs: 3, Ann.hand: [9H], turn: Ann}
