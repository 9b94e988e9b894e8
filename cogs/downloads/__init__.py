"""A moderator downloads a leaderboard or a tournament's results as CSV."""
