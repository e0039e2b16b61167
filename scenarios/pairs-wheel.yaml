game: pairs
title: The Wheel pairs with anything, but the pair is not pure
notes: A wild pair counts toward the score like any other. It only loses a tie (P13).
phase: act
players:
  - {name: Ann, table: [2C, 7D, QK], hand: [9H], specials: [Wheel]}
  - {name: Bo, table: [3H, 4H], hand: [6H]}
moves:
  - {refuse: play Wheel with 3H, because: P19, note: The card must be Ann's own.}
  - move: play Wheel with QK
    note: The Wheel stays in the pair, so it never returns to the stock.
expect: {Ann.pairs: [[QK, Wheel]], Ann.pure_pairs: 0, stock: 10}
