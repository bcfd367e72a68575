"""Match-3's agents and learners."""
