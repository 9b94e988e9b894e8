-- What earlier releases left behind of people who asked to be forgotten.
UPDATE bars SET player_key = NULL
WHERE player_key IN (SELECT key FROM players WHERE user_id IS NULL);
DELETE FROM puzzlers WHERE player_key IN (SELECT key FROM players WHERE user_id IS NULL);
UPDATE tables SET channel_id = 0, message_id = NULL, shown_revision = revision
WHERE guild_id = 0 AND phase = 'over' AND id IN (
    SELECT table_id FROM seats JOIN players ON key = player_key WHERE user_id IS NULL);

-- The bot's own copies of this database, each of which is deleted some days after it is noticed.
CREATE TABLE copies (name TEXT PRIMARY KEY, noticed_at REAL NOT NULL) WITHOUT ROWID;

-- A restore makes the next two in a backup of an earlier schema, so they may exist already.
-- whole_until is the backup's time, if the restore could not learn what had happened since.
CREATE TABLE IF NOT EXISTS restores (id INTEGER PRIMARY KEY, whole_until REAL);
-- Keyed hashes of those forgotten after a restore. `asking` is random, and new each time they ask.
CREATE TABLE IF NOT EXISTS forgotten (mark BLOB PRIMARY KEY, asking INTEGER) WITHOUT ROWID;

-- name_key goes: a stored key is out of date as soon as names are matched in a better way.
ALTER TABLE saved_rules RENAME TO old_saved_rules;
CREATE TABLE saved_rules (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused, because buttons carry it
    guild_id   INTEGER NOT NULL,
    name       TEXT NOT NULL,
    preset     TEXT NOT NULL,
    rules      TEXT NOT NULL,  -- JSON, as in a game record
    author_key INTEGER NOT NULL REFERENCES players
);
CREATE INDEX saved_rules_by_guild ON saved_rules (guild_id);
UPDATE sqlite_sequence SET name = 'saved_rules' WHERE name = 'old_saved_rules';
INSERT INTO saved_rules SELECT id, guild_id, name, preset, rules, author_key FROM old_saved_rules;
DROP TABLE old_saved_rules;
