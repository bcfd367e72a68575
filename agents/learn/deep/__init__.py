"""What `dqn`, `ppo` and `a3c` share. Torch is slow to import, so rosters reach none of the files that do."""
