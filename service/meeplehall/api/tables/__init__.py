"""What the API offers for any game."""
