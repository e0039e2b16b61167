"""Wordings that designers use, each with the plain text that its words mean."""

SAME = {
    "hoarder": {
        "Flip a coin. Heads: gain 3 blue. Tails: draw 1": "Toss a coin. 1: gain 3 blue. 2: draw 1",
        "Flip a coin. If tails, gain 3 blue": "Flip a coin. On 2, gain 3 blue",
        "Trade 1 token with another player": "Exchange 1 of one colour for 1 of another player's",
        "Whenever you draw, gain 1 red. Once per turn": "Once a turn, when you draw, gain 1 red",
        "If you would gain red, draw 1 instead": "When you would gain red, cancel it. Draw 1",
        "Opponents' Actions cost {1} more": "Each other player's actions cost 1 more",
        "Your actions cost 1 less (minimum 0)": "Your actions cost 1 less",
        "Hoarders you control can't be destroyed": "Your hoarders cannot be removed",
        "Gain X {R}, where X is the number of cards in hand": "Gain 1 red for each card in hand",
        "Gain red equal to the number of Hoarders you own": "Gain 1 red per hoarder you have",
        "Roll a die. Gain blue tokens equal to the result": "Roll a die. Gain 1 blue for each pip",
        "Take 1 red per 2 Hoarders in your tableau": "Gain 1 red for every 2 hoarders you have",
        "Up to 3x: 1 yellow -> 1 red": "Up to 3 times: (pay 1 yellow: gain 1 red)",
        "Immediate: Take 3 red": "When this card enters play, gain 3 red",
        "Lose 1 red, +2 blue": "Lose 1 red. Gain 2 blue",
        "Lose 1 red\n+2 blue": "Lose 1 red | Gain 2 blue",
        "Lose 1 red + 2 blue": "Lose 1 red. Lose 2 blue",
        "Swap 2 of your yellow tokens for 3 red from the pool": "Trade 2 yellow for 3 red",
        "Draw 1 or pay 2 blue to draw 3": "Choose one: (draw 1) or (pay 2 blue: draw 3)",
        "Draw 2 if you have no red, otherwise draw 1": "If you have no red, draw 2. Else, draw 1",
        "Use target Hoarder's ability": "Use an ability of another hoarder",
        "Each opponent loses 1 red, if able": "Each opponent loses 1 red",
        "{T}: Gain {R}{R}": "Gain 2 red",
        "Hoard — Produce 2 red": "Gain 2 red",
        "On your turn, you may help yourself to two red tokens from the middle of the table": (
            "Gain 2 red"
        ),
        "You may add 2 red tokens to your pile each turn": "Gain 2 red",
        "Take any two tokens": "Gain 2 of any colours",
        "Take two tokens of whichever colour you like": "Gain 2 of one colour",
        "Immediately: Take 2 yellow": "When this card enters play, gain 2 yellow",
        "When Old Tom leaves play, gain {R}": "Whenever this card is removed, gain 1 red",
        "If another player steals from you, draw a card": (
            "Whenever an opponent steals from you, draw 1"
        ),
        "After you play an Action, you get to take 1 blue": (
            "Whenever you play an action, gain 1 blue"
        ),
        "Gain as many red tokens as you have Hoarders": "Gain 1 red for each hoarder you have",
        "Gain 2 red. If your hand is empty, gain 3 instead": (
            "If you have no cards in hand, gain 3 red. Otherwise, gain 2 red"
        ),
        "Gain 2 red. If you control another Hoarder, gain 1 more": (
            "Gain 2 red. If you have at least 1 other hoarder, gain 1 red"
        ),
        "If this is your only Hoarder, gain 3 blue": "If you have no other hoarders, gain 3 blue",
        "If there is no Restriction in front of you, draw 1": "If you have no restrictions, draw 1",
        "Hand in 2 red tokens and take 3 blue ones": "Pay 2 red: Gain 3 blue",
        "2 identical = 3 any": "Pay 2 of one colour: Gain 3 of any colours",
        "1 red -> 2 blue (max 3 times)": "Pay 1 red: Gain 2 blue. Repeat up to 2 more times",
        "Upkeep: discard a card and sacrifice a hoarder": (
            "At the start of your turn, you may discard a card and sacrifice a hoarder. "
            "If you don't, remove this card"
        ),
        "Upkeep: Pay 1 yellow or discard this card": "Upkeep: 1 yellow",
        "Swap 1 of your tokens with 1 token of an opponent": "Trade 1 token with another player",
        "Steal one token from the richest opponent": (
            "Steal 1 token from the opponent with the most tokens"
        ),
        "Roll 1d6: 1-2 take 1 red, 3-6 take 2 red": (
            "Roll a die. On 1 to 2, gain 1 red. On 3 to 6, gain 2 red"
        ),
        "Roll a d4. If it is even, draw 1": "Roll a d4. On 2, draw 1. On 4, draw 1",
        "Roll a die. If you get a 1, 2 or 6, draw 1. Otherwise, gain 1 red": (
            "Roll a die. On 1 to 2, draw 1. On 6, draw 1. Otherwise, gain 1 red"
        ),
        "Choose another player's Hoarder and do what it says": (
            "Use an ability of a player's hoarder"
        ),
        "You and target opponent each draw a card": "Draw 1. An opponent draws 1",
        "You are immune to Restrictions": "Cannot be restricted",
        "You may keep up to 10 cards in your hand": "Your hand limit is 10",
        "Pay 1 less for Actions": "Your actions cost 1 less",
        "It costs 2 yellow tokens to play this card. Draw 1": "Cost: 2 yellow. Draw 1",
        "Roll a die.\nGain that many red": "Roll a die. Gain that many red",
        "Choose an opponent.\nSteal 1 red": "Choose an opponent. Steal 1 red",
        "Throw away a card to take 3 red": "Discard 1 card: Gain 3 red",
        "Lose 2 red to gain 3 blue": "Pay 2 red: Gain 3 blue",
        "Sacrifice 2 red: Draw 1": "Pay 2 red: Draw 1",
        "Swap up to 3 of your tokens for the same number of any colour": (
            "Pay up to 3 tokens: Gain that many of one colour in exchange"
        ),
        "You may take 3 red, but if you do, lose 1 blue": "You may gain 3 red. If so, lose 1 blue",
        "Take 1 red, but if you have 0 blue, take 3 instead": (
            "If you have no blue, gain 3 red. Otherwise, gain 1 red"
        ),
        "Whenever you play another Hoarder, draw 1": "Whenever you play a hoarder, draw 1",
    },
    "action": {
        "Double your red tokens": "Gain 1 red for each red you have",
        "Remove all Restrictions from play": "Remove a restriction from each player",
        "Pay up to 4 red. Take twice as many blue": "Pay up to 4 red: Gain twice that many blue",
        "Each player with 11+ tokens loses 3 tokens of his/her choice": (
            "Each player with at least 11 tokens loses 3 tokens of their choice"
        ),
        "Pick a player. He or she must give you 2 tokens. You choose which": (
            "Choose a player. They give 2 tokens of your choice to you"
        ),
        "Everyone, including you, must put 2 red back in the pool": "Each player loses 2 red",
        "Everyone except you draws a card": "Each other player draws 1",
        "Make each opponent lose 3 red": "Each other player loses 3 red",
        "Choose a player to skip their next turn": "An opponent skips their next turn",
        "All players take 1 token of their choice. You take 2 more": (
            "Each player gains 1 token. Gain 2 of any colours"
        ),
        "Draw two extra cards from the top of the pile and add them to your hand": "Draw 2",
        "Draw three cards, then discard one of them": "Draw 3 and keep 2",
        "Draw 3 cards. Choose one to keep and discard the other two": "Draw 3 and keep 1",
        "Discard your hand and draw the same number of cards": (
            "You discard your hand. Draw that many"
        ),
        "Look at the Goal card of a player of your choice, but don't tell anyone": (
            "Look at an opponent's goal"
        ),
        "The player on your left must show you their hand. Take one card from it": (
            "Look at your left neighbour's hand. Take 1 card of your choice from their hand"
        ),
        "Destroy target Hoarder or Restriction": (
            "Choose one: (remove a hoarder) or (remove a restriction)"
        ),
        "Choose any Hoarder on the table and put it on the discard pile": "Remove a hoarder",
        "Search the discard pile for an Action and put it into your hand": (
            "Take an action from the discard pile"
        ),
        "Convert up to 4 yellow into red (1:1)": "Trade up to 4 yellow for that many red",
        "Change all your red tokens into blue tokens": (
            "Lose all red. Gain that many blue in exchange"
        ),
        "Take 3 red / 2 blue": "Choose one: (gain 3 red) or (gain 2 blue)",
        "Nobody can gain red until your next turn": (
            "Until your next turn, each player cannot gain red"
        ),
        "Target opponent can't hoard during their next turn": (
            "For 1 turn, an opponent cannot hoard"
        ),
        "Play another Hoarder this turn": "You may play 1 more hoarder this turn",
        "Gain 3 red. Then discard this card": "Gain 3 red",
        "Target player draws 2": "An opponent draws 2",
        "Target player draws up to 2": "An opponent draws up to 2",
        "Draw 2 unless you have no red": "If you have no red, nothing happens. Otherwise, draw 2",
        "The richest player loses 2 red. If they have no blue, they lose 4 red instead": (
            "Choose the richest player. If they have no blue, they lose 4 red. "
            "Otherwise, they lose 2 red"
        ),
        "Target opponent draws 2": "An opponent draws 2",
        "Gain 1 token per Hoarder you own": "Gain 1 of any colours for each hoarder you have",
        "Gain 1 red for each Hoarder target opponent controls": (
            "Choose an opponent. Gain 1 red for each hoarder they have"
        ),
        "Steal 3 red. Gain 1 blue for each token stolen this way": (
            "Steal 3 red. Gain that many blue"
        ),
        "The poorest player takes 4 of their choice": "The poorest player gains 4 tokens",
        "Each opponent pays 1 red": "Each other player loses 1 red",
        "Destroy 3 of target opponent's tokens": "An opponent loses 3 tokens of your choice",
        "Remove 2 red from an opponent": "An opponent loses 2 red",
        "Put all your red back in the pool and take that many blue": (
            "Lose all red. Gain that many blue"
        ),
        "Give 1 red to each opponent": "For each other player, give 1 red to this player",
        "Draw until you have 7 cards in hand": "Draw back up to 7",
        "Steal a card": "Take 1 at random from an opponent's hand",
        "Choose a player. Discard one of their Hoarders": (
            "Choose an opponent. Remove a hoarder from that player"
        ),
        "Each opponent discards one of their Hoarders": "Each other player sacrifices a hoarder",
        "Look at an opponent's hand. Discard a card from your hand": (
            "Look at an opponent's hand. You discard 1 card"
        ),
        "Flip a coin. Heads: draw 1. Afterwards, gain 1 red": (
            "Flip a coin. On heads, draw 1. Gain 1 red"
        ),
    },
    "reaction": {
        "When you are targeted by an Action, stop it": (
            "Play when any player plays an action on you. Cancel it"
        ),
        "Counter target Action unless its controller pays 2 red": (
            "Play when an opponent plays an action. They may pay 2 red. If not, cancel it"
        ),
        "Copy target Action. You may choose new targets for the copy": (
            "Play when an opponent plays an action. Copy it"
        ),
        "When a Restriction is played, discard it": "When a Restriction is played, cancel it",
        "When an opponent steals, they get nothing": "When an opponent steals, cancel it",
        "When you would lose red, prevent it and draw 1 instead": (
            "When you would lose red, cancel it. Draw 1"
        ),
        "Cancel an Action that targets you": (
            "Play when an opponent plays an action on you. Cancel it"
        ),
        "If another player plays an Action, you may play this card to stop it from happening": (
            "Play when an opponent plays an action. Cancel it"
        ),
        "Play in response to a Restriction. That card is discarded without effect": (
            "Play when an opponent plays a restriction. Cancel it"
        ),
        "When an opponent tries to take your tokens, no tokens are stolen": (
            "When an opponent would steal from you, cancel it"
        ),
        "When an opponent steals from you, you keep your tokens": (
            "When an opponent steals from you, cancel it"
        ),
        "When an opponent gains red, steal 1 of them": (
            "When an opponent gains red, steal 1 of that colour from that player"
        ),
        "Gain 2 red. This card can be played on someone else's turn": (
            "Play on another player's turn. Gain 2 red"
        ),
        "When you would lose tokens, you don't lose them": "When you would lose tokens, cancel it",
        "When an opponent would gain red, you gain them instead": (
            "When an opponent would gain red, redirect it to you"
        ),
    },
    "goal": {
        "If you have 20 or more blue, you are the winner!": "Have 20 blue",
        "Have 6 sets (1 yellow + 1 blue + 1 red)": "Have 6 sets",
        "You win if you end your turn with exactly 17 blue": "Have exactly 17 blue",
        "Be the first to gather 20 yellow tokens, and you win the game!": "Have 20 yellow",
        "To win you need at least 7 tokens of each colour": "Have 7 yellow and 7 blue and 7 red",
        "End of turn: 10 each of red and blue": "Have 10 red and 10 blue",
        "Keep this card secret. Reach a total of 30 tokens and an empty hand": (
            "Have 30 tokens in all and no cards in hand"
        ),
    },
    "restriction": {
        "Target player can't gain {R}": "Cannot gain red",
        "Until this card is removed, they cannot collect red": "Cannot gain red",
        "At the end of their turn, they pay 1 red": "At the end of your turn, lose 1 red",
        "Choose an opponent. They are not allowed to take any blue tokens while they have it": (
            "Cannot gain blue. Play only on an opponent"
        ),
        "Play on a player: he/she cannot gain red. A player can only have one Restriction": (
            "Cannot gain red"
        ),
        "Whoever has this card skips their hoarding phase": "Cannot hoard",
        "They can't play Actions on their next turn. After that, discard this card": (
            "Cannot play actions. Discard this card after 1 turn"
        ),
        "They must pay 1 token to play a Hoarder": "Your hoarders cost 1 more",
        "Cannot hoard. You can get rid of it by paying 3 tokens": (
            "Cannot hoard | Pay 3 tokens: Remove this card"
        ),
        "At the start of your turn, choose a player. They draw 1": (
            "At the start of your turn, choose an opponent. The chosen player draws 1"
        ),
    },
}
