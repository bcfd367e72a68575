"""The bandits' planner and learners."""
