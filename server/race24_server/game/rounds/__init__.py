"""Rounds, in which everybody plays one hand at the same time."""
