format: 1
game: pairs
title: A whole game
seed: 3
rules:
  ranks: 6
  colours: black_green
  specials: {Crone: 2}
  table_size: 5
  discard_pick: top
  reshuffle: true
  table_pairs: true
  must_match: true
  redraw_from: either
  ending: at_once
  round_limit: 100
  award: highest
  award_every: 1
  award_tie: nobody
  award_shows: all
  award_spends_card: false
  traveller_suits: any
  crone_target: fewest_with_pairs
  watcher: next_turn
turn: 'No'
phase: draw
round: 1
players:
- name: 'No'
  table: [4A, 3A, 5P, 5S, 2P]
  hand: [4C]
  specials: []
  pairs: []
  lot: 1
- name: 'null'
  table: [5A, 0A, 5C, 0C, 0P]
  hand: [AA]
  specials: []
  pairs: []
  lot: 0
- name: '7'
  table: [2C, 3P, 3C, AS, 2S]
  hand: [AP]
  specials: []
  pairs: []
  lot: 2
draw: [AC, 3S, 4P, 0S, 2A, 4S]
discard: []
stock: [Green Joker, Hunter (Planets/Spades), Traveller (Planets/Spades), Darkness, Omnihedron, Traveller (Acorns/Clubs), Black Joker, Watcher, Hunter (Acorns/Clubs), Wheel, Crone, Crone]
out: []
pinned: {draw: 0, stock: 0}
counts: {rolls: 39, shuffles: 0, turns: 1, decisions: 0, decided: [0, 0, 0]}
moves:
- draw
- match 4 of Clubs with 4 of Acorns
- match 5 of Spades with 5 of Planets
- done
- draw
- match 0 of Clubs with 0 of Planets
- match 5 of Clubs with 5 of Acorns
- discard Ace of Acorns
- take discard
- match Ace of Spades with Ace of Acorns
- match 3 of Clubs with 3 of Planets
- move: match 2 of Clubs with 2 of Spades
  expect: {turn: '7', to_move: null, winner: '7', phase: act, ending: went_out, round: 1, moves: 0, draw: [4 of Planets, 0 of Spades, 2 of Acorns, 4 of Spades], discard: [], discard_top: null, stock: [Green Joker, Hunter (Planets/Spades), Traveller (Planets/Spades), Darkness, Omnihedron, Traveller (Acorns/Clubs), Black Joker, Watcher, Hunter (Acorns/Clubs), Wheel, Crone, Crone], out: [], No.table: [3 of Acorns, 2 of Planets], No.hand: [Ace of Clubs], No.specials: [], No.pairs: [[4 of Clubs, 4 of Acorns], [5 of Spades, 5 of Planets]], null.table: [0 of Acorns], null.hand: [3 of Spades], null.specials: [], null.pairs: [[0 of Clubs, 0 of Planets], [5 of Clubs, 5 of Acorns]], 7.table: [], 7.hand: [Ace of Planets], 7.specials: [], 7.pairs: [[Ace of Spades, Ace of Acorns], [3 of Clubs, 3 of Planets], [2 of Clubs, 2 of Spades]], No.age: null, null.age: null, 7.age: null, No.pure_pairs: 2, null.pure_pairs: 2, 7.pure_pairs: 3}
