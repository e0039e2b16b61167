format: 2
game: pairs
playtest:
  where: host
  players:
  - name: Ann
  - name: Bo
  id: 8aa054a645584776
  stamp: 055E-C1C2
  date: '2026-12-25'
  minutes: 0.0
seed: 756769745809368785
rules:
  ranks: 16
  colours: red_blue
  specials: 1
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
turn: Ann
phase: draw
round: 1
players:
- name: Ann
  table: [7H, 0D, BH, 2C, 10D]
  hand: [11D]
  specials: []
  pairs: []
  lot: 1
- name: Bo
  table: [3C, QK, KD, AD, 4K]
  hand: [2K]
  specials: []
  pairs: []
  lot: 0
draw: [JH, 0H, 9C, 3H, 5K, JC, 5C, BK, 8C, KC, 5D, 4C, 2H, QD, 9K, 6D, 11C, 0K, QH, 8K, BC, QC, 6C, 6H, BD, JK, 9H, 3D, 10H, AC, 7C, 4H, 5H, KK, 10K, KH, 0C, 3K, 8H, 7D, 7K, 8D, 2D, JD, 9D, 10C, AH, 6K, 11H, 11K, AK, 4D]
discard: []
stock: [Hunter (Diamonds/Knives), Omnihedron, Crone, Darkness, Watcher, Blue Joker, Hunter (Clouds/Hearts), Red Joker, Wheel, Traveller (Clouds/Hearts), Traveller (Diamonds/Knives)]
out: []
pinned: {draw: 0, stock: 0}
counts: {rolls: 77, shuffles: 0, turns: 1, decisions: 0, decided: [0, 0]}
moves:
- draw
- discard 11 of Diamonds
