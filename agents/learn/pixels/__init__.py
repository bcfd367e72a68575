"""Deep Q-learning from raw frames, as on the Atari. The learning is `dqn`'s; this is what it sees."""
