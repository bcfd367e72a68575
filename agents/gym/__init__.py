"""Other people's Gymnasium envs, Atari's among them, for `qcade train` and `qcade eval` alone."""
