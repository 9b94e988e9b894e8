-- The running score over rematches.
ALTER TABLE table_notes ADD COLUMN wins INTEGER;
ALTER TABLE tables ADD COLUMN bot_wins INTEGER NOT NULL DEFAULT 0;
CREATE INDEX tables_by_rematch ON tables (rematch_of) WHERE rematch_of IS NOT NULL;

ALTER TABLE preferences ADD COLUMN reactions TEXT NOT NULL DEFAULT 'on';
ALTER TABLE preferences ADD COLUMN only_move TEXT NOT NULL DEFAULT 'ask';

-- People who want a ping when someone on their server is looking for a game.
CREATE TABLE game_alerts (
    player_key INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    pinged_at  REAL NOT NULL DEFAULT 0
);

-- Servers that have had the welcome, or that had the bot before there was one.
CREATE TABLE welcomes (guild_id INTEGER PRIMARY KEY);
INSERT INTO welcomes SELECT DISTINCT guild_id FROM players WHERE guild_id != 0;
