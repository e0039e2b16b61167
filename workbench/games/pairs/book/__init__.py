"""The rules of Pairs for a player who has never seen the game. A † marks what is ours."""
