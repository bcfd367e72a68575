"""Agents and learners particular to 2048."""
