format: 2
game: pairs
title: A game of Pairs from paper
playtest:
  where: paper
  players:
  - name: Ann
    rating: 4
  - name: Bo
  id: c0c1003ab026480d
  stamp: CD96-8557
  date: '2026-12-25'
  minutes: 20.0
from_paper: true
rules:
  ranks: 16
  colours: red_blue
  specials: 1
  table_size: 3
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
players:
- name: Ann
  hand: ['?']
- name: Bo
  hand: ['?']
moves:
- answer: 9 of Clouds
- answer: Beast of Hearts
- answer: 4 of Knives
- answer: 2 of Hearts
- answer: 3 of Hearts
- answer: 7 of Diamonds
- 'Ann: draw 9 of Hearts'
- 'Ann: match 9 of Hearts with 9 of Clouds'
- 'Ann: done'
- 'Bo: draw'
- 'Bo: discard 5 of Clouds'
- answer: 5 of Diamonds
- answer: King of Hearts
- answer: Wheel
- edit: Ann.age is now 30.
  set:
    players:
    - name: Ann
      table: [BH, 4K]
      hand: [{card: 5D, seen_by: [Bo]}]
      specials: []
      pairs: [[9H, 9C]]
      age: 30
      lot: '?'
    - name: Bo
      table: [2H, 3H, 7D]
      hand: [{card: KH, seen_by: [Ann]}]
      specials: [Wheel]
      pairs: []
      lot: '?'
    counts: {rolls: 142, shuffles: 0, turns: 3, decisions: 5, decided: [3, 2]}
- 'Ann: draw'
expect: {Ann.pairs: 1, Ann.hand: [5D, '?'], Bo.hand: [KH]}
