"""How SQL finds a person."""

# NULL for someone who has never played on the server, or who asked to be forgotten.
PLAYER_KEY = "(SELECT key FROM players WHERE user_id = :user AND guild_id = :guild)"
