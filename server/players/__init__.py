"""Who plays: names, ratings and the ladder's agents."""
