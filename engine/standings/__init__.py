"""What results add up to: leaderboards, ratings, achievements and recaps."""
