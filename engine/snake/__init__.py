"""Snake: mazes, levels, timed games and duels."""
