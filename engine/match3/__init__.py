"""Match-3: swap two neighbours to line up three of a colour."""
