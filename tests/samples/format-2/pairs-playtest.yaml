format: 2
game: pairs
title: A playtest of Pairs
playtest:
  where: page
  players:
  - name: Ann
    rating: 4
    remarks: 'A sample: the bot made these moves.'
  - name: Bo
    bot: greedy
  id: 7177dd5f1f5541ad
  stamp: 055E-C1C2
  date: '2026-12-25'
  minutes: 0.0
seed: 2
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
  table: [5D, QK, 8C, 5K, 3D]
  hand: [AH]
  specials: []
  pairs: []
  lot: 0
- name: Bo
  table: [10K, KC, 9D, KH, 10D]
  hand: [AC]
  specials: []
  pairs: []
  lot: 1
draw: [AD, 10C, 7H, BC, 3H, 11K, 9H, 10H, 2H, QH, BH, 0D, BK, 6H, KD, QC, 2D, 0C, 7C, 4K, JK, KK, 5C, BD, 5H, 11C, 2K, 11H, JD, 4H, 8H, 2C, 6D, 8K, 7K, 6K, 0H, 9C, 4C, 6C, 9K, JH, 0K, QD, 3K, 3C, 11D, 8D, 4D, JC, AK, 7D]
discard: []
stock: [Red Joker, Watcher, Omnihedron, Traveller (Clouds/Hearts), Wheel, Crone, Blue Joker, Traveller (Diamonds/Knives), Darkness, Hunter (Diamonds/Knives), Hunter (Clouds/Hearts)]
out: []
pinned: {draw: 0, stock: 0}
counts: {rolls: 77, shuffles: 0, turns: 1, decisions: 0, decided: [0, 0]}
moves:
- draw
- match 5 of Diamonds with 5 of Knives
- match Ace of Hearts with Ace of Diamonds
- draw
- done
- draw
- match King of Hearts with King of Clouds
- match 10 of Diamonds with 10 of Knives
- discard Ace of Clouds
- draw
- play Red Joker with 3 of Diamonds
- discard 10 of Clouds
- draw
- discard 3 of Hearts
- draw
- move: play Watcher
  chance: [[Traveller (Diamonds/Knives), Darkness, Omnihedron, Hunter (Diamonds/Knives), Crone, Blue Joker, Traveller (Clouds/Hearts), Watcher, Wheel, Hunter (Clouds/Hearts)]]
- discard 11 of Knives
- draw
- move: match 9 of Hearts with 9 of Diamonds
  name: playtest
  expect: {winner: Bo}
