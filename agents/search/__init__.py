"""Search that works on any game."""
