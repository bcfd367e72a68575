"""`guided`: a tree search that a network guides, and that teaches the network in turn."""
