"""Pages, the JSON API and socket events."""
