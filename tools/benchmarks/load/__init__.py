"""Simulated players against the real bot and a real SQLite file. `make bench` runs it."""
