"""`/eights help` and the Help button: the home panel, or how to play."""
