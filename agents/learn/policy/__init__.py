"""What `ppo` and `a3c` share: a network that gives each move a probability, and its games."""
