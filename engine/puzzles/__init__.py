"""Puzzles: positions with all the cards face up, and one winning move."""
