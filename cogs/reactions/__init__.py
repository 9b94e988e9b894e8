"""Players and onlookers react with an emoji, which shows beside their name for a moment."""
