"""The booth: one big screen, and a line of people who play on their phones."""
