"""Planning in a game small enough to list: its MDP, and three ways to solve one."""
