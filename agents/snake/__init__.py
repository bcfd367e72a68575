"""Who plays Snake, and how."""
