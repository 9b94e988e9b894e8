"""The parts that screens are built from, and words that many of them use."""
