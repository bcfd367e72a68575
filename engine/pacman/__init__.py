"""Pac-Man, under the arcade's rules or the classroom's."""
