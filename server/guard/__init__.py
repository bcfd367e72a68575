"""What keeps one client from harming the rest. docs/limits.md describes it."""
