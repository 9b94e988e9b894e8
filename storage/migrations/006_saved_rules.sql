CREATE TABLE saved_rules (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused, because buttons carry it
    guild_id   INTEGER NOT NULL,
    name_key   TEXT NOT NULL,  -- the name without case, accents or punctuation
    name       TEXT NOT NULL,
    preset     TEXT NOT NULL,
    rules      TEXT NOT NULL,  -- JSON, as in a game record
    author_key INTEGER NOT NULL REFERENCES players,
    UNIQUE (guild_id, name_key)
);

-- The name that its rules were saved under, until they are changed.
ALTER TABLE tables ADD COLUMN rules_name TEXT;
-- Whether the player to move has pressed "Last card!" in this turn.
ALTER TABLE tables ADD COLUMN called INTEGER NOT NULL DEFAULT 0;
