game: hoarders
title: Two Draw cards fetch each other until the turn stalls
notes: Research is an invented card. The limit is lowered from 200 moves to keep this short (H16).
rules: {turn_limit: 4}
phase: play
players:
  - {name: Ann, hand: [Research, Research]}
  - {name: Bo, hand: []}
rest: out
moves:
  - play Research
  - move: play Research
    note: Both piles were empty, so the first Research is shuffled and drawn again.
    expect: {Ann.hand: [Research]}
  - play Research
  - play Research
expect: {ending: stalled, winner: null}
