"""The expert as a coach: a hint during a game, and a review after it."""
