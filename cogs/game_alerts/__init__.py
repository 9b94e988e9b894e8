"""A ping, for those who ask for it, when someone on their server is looking for a game."""
