"""Visitors' training runs: their queue, their processes, and what they leave on disk."""
