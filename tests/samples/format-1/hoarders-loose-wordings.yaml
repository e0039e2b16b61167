format: 1
game: hoarders
title: Cards whose words could mean two things
seed: 1
rules:
  goal_tokens: as on the cards
  pool: 30
  hand_size: 3
  hoarding: each
  hoarders_per_turn: 1
  restrict_self: true
  restriction_scope: always
  hand_limit: 7
  round_limit: 100
  turn_limit: 200
  holding: false
  holding_size: 3
turn: Ann
phase: draw
round: 1
players:
- name: Ann
  goal: Aim
  hand: [Poach, Amnesty, Amnesty]
  hoarders: []
  holding: []
  restriction: []
  tokens: {yellow: 0, blue: 0, red: 0}
- name: Bo
  goal: Aim
  hand: [Poach, Clerk, Patron]
  hoarders: []
  holding: []
  restriction: []
  tokens: {yellow: 0, blue: 0, red: 0}
- name: Cy
  goal: Aim
  hand: [Aim, Patron, Echo]
  hoarders: []
  holding: []
  restriction: []
  tokens: {yellow: 0, blue: 0, red: 0}
draw: [Muzzle, Levy, Clerk, Coup, Toll, Amnesty, Patron, Coup, Levy, Muzzle, Echo, Toll, Levy, Clerk, Toll, Coup, Toll, Levy, Poach, Echo]
discard: []
draft: []
out: []
pinned: {draw: 0}
counts: {rolls: 61, shuffles: 0, turns: 1, decisions: 0, decided: [0, 0, 0]}
moves:
- edit: Ann.red is now 4. Ann.blue is now 4. Ann.yellow is now 4. Bo.red is now 4. Bo.blue is now 4. Bo.yellow is now 4. Cy.red is now 4. Cy.blue is now 4. Cy.yellow is now 4. Ann.hoarders now holds Echo, Patron and Clerk. Bo.hoarders now holds Echo, Patron and Clerk. Cy.hoarders now holds Echo, Patron and Clerk.
  set:
    players:
    - name: Ann
      goal: Aim
      hand: [Poach, Amnesty, Amnesty]
      hoarders: []
      holding: []
      restriction: []
      tokens: {yellow: 4, blue: 4, red: 4}
    - name: Bo
      goal: Aim
      hand: [Poach, Clerk]
      hoarders: [Echo, Patron, Clerk]
      holding: []
      restriction: []
      tokens: {yellow: 4, blue: 4, red: 4}
    - name: Cy
      goal: Aim
      hand: [Aim, Patron, Echo]
      hoarders: [Echo, Patron, Clerk]
      holding: []
      restriction: []
      tokens: {yellow: 4, blue: 4, red: 4}
    draw: [Muzzle, Levy, Coup, Toll, Amnesty, Coup, Levy, Muzzle, Toll, Levy, Toll, Coup, Toll, Levy, Poach]
- draw
- done
- play Poach on Bo's Echo
- play Muzzle on Ann
- play Amnesty on Ann
- done
- draw
- use Patron 1 on Ann
- use Clerk 1 on Ann discarding Levy
- done
- play Poach on Cy's Echo
- play Clerk
- done
- draw
- use Patron 1 on Bo
- use Clerk 1 on Ann discarding Aim
- done
- play Toll on Ann
- play Echo
- done
- draw
- use Echo 1 on Bo taking 1 blue
- done
- play Coup on Bo's Clerk
- play Coup on Cy's Patron
- play Levy
- done
- draw
- use Echo 1 on Ann taking 1 yellow
- use Patron 1 on Cy
- use Clerk 1 on Ann discarding Amnesty
- done
- play Muzzle on Bo
- done
- play Toll on Ann
- done
- draw
- use Clerk 1 on Bo discarding Toll
- use Echo 1 on Bo taking 1 blue
- done
- play Patron
- done
- draw
- use Echo 1 on Bo taking 1 yellow
- use Clerk 1 on Cy discarding Coup
deck:
- {name: Aim, kind: goal, count: 4, text: Have 25 red and 2 tokens, source: ''}
- {name: Echo, kind: hoarder, count: 3, text: Steal 1 red. Gain 1 token of the same colour, source: ''}
- {name: Patron, kind: hoarder, count: 3, text: Target player draws 1 and you steal 1 blue from a player, source: ''}
- {name: Clerk, kind: hoarder, count: 3, text: 'If you have at least 2 red, discard 1. Each player gains 1 yellow. That player loses 1 red', source: ''}
- {name: Muzzle, kind: restriction, count: 2, text: You cannot gain blue. This player cannot play any reactions, source: ''}
- {name: Levy, kind: action, count: 4, text: Each opponent loses 1 yellow for each card in hand, source: ''}
- {name: Poach, kind: action, count: 3, text: Steal a hoarder card of your choice from another player, source: ''}
- {name: Coup, kind: action, count: 3, text: Take over a player's hoarder from target opponent, source: ''}
- {name: Amnesty, kind: action, count: 3, text: Remove any Restrictions from play, source: ''}
- {name: Toll, kind: reaction, count: 4, text: 'If you have at least 5 red, steal 1 blue. If you have at least 1 yellow, that player of your choice draws 1', source: ''}
expect:
  Ann.red: 2
  Bo.red: 1
  Cy.red: 4
  Ann.blue: 4
  Bo.blue: 5
  Cy.blue: 5
  Ann.yellow: 10
  Bo.yellow: 9
  Cy.yellow: 8
  Ann.hand: [Amnesty, Levy]
  Bo.hand: []
  Cy.hand: []
  Ann.hoarders: [Echo, Clerk, Patron]
  Bo.hoarders: [Patron, Echo, Clerk]
  Cy.hoarders: [Clerk, Echo, Patron]
  Ann.restriction: null
  Bo.restriction: Muzzle
  Cy.restriction: null
  discard: [Coup, Toll, Toll, Amnesty, Levy, Coup, Coup, Toll, Aim, Poach, Levy, Amnesty, Muzzle, Poach]
  phase: hoard
  turn: Ann
