game: pairs
title: Each Joker pairs with a card of its colour
notes: Hearts and Diamonds are red. Clouds and Knives are blue.
phase: act
players:
  - {name: Ann, table: [2C, 7D, QK], hand: [9H], specials: [Red Joker, Blue Joker]}
  - {name: Bo, table: [3H, 4H], hand: [6H]}
draw: [0K]
moves:
  - {refuse: play Red Joker with 2C, because: P20}
  - play Blue Joker with 2C
  - move: play Red Joker with 9H
    note: That was Ann's last hand card, so she must take another (P9).
  - {refuse: done, because: P9}
  - draw
expect: {Ann.pairs: 2, Ann.pure_pairs: 0, Ann.hand: [0K]}
