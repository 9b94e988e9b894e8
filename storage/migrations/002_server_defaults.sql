CREATE TABLE server_defaults (
    guild_id INTEGER PRIMARY KEY,
    preset   TEXT NOT NULL,
    rules    TEXT NOT NULL,  -- JSON, as in a game record
    pace     TEXT NOT NULL
);
