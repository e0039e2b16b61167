game: pairs
title: A Traveller's swap can give both players a pair
phase: act
players:
  - {name: Ann, table: [3C, 9K, JD], hand: [KH], specials: [Traveller (Clouds/Hearts)]}
  - {name: Bo, table: [9H, 3D, 5H], hand: [6H]}
moves:
  - move: play Traveller giving 3C taking 9H
    note: Ann can pair her nines now. Bo's threes must wait for his turn (P23).
  - match 9H with 9K
expect: {Ann.pairs: 1, Bo.pairs: 0, Bo.table: [3D, 5H, 3C], stock: 11}
