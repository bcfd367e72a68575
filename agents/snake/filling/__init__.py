"""The kernels behind the agents that play to fill the board."""
