"""The Crawler's planners and learner."""
