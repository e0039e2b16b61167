"""Reading the files of games that people played, and comparing them with those of bots."""
