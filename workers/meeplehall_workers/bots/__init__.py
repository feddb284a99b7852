"""The built-in bots, one folder a game."""
