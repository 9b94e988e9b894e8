"""Another game after one has ended."""
