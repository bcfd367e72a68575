"""Who plays Pac-Man, and how."""
