-- It tells two people of one name apart. Whatever unlinks a player drops it too.
ALTER TABLE players ADD COLUMN username TEXT NOT NULL DEFAULT '';
CREATE TRIGGER players_forgotten AFTER UPDATE OF user_id ON players WHEN NEW.user_id IS NULL
BEGIN
    UPDATE players SET username = '' WHERE key = NEW.key;
END;
DROP INDEX players_by_guild;
CREATE INDEX players_by_guild ON players (guild_id, name COLLATE NOCASE);

-- One row: when the bot was last in touch with Discord, so that a start knows how long it was away.
CREATE TABLE uptime (alive_at REAL NOT NULL);
INSERT INTO uptime VALUES (0);

-- Pings of a deal that the bot has yet to remove.
CREATE TABLE deal_pings (
    id         INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL,
    table_id   INTEGER NOT NULL UNIQUE,
    remove_at  REAL NOT NULL
);

-- A day's board belongs to no season.
ALTER TABLE daily_runs DROP COLUMN season;
ALTER TABLE daily_runs ADD COLUMN shared INTEGER NOT NULL DEFAULT 0;

-- Past weeks and months are kept, so that no clock decides when they go.
DROP INDEX standings_by_end;
ALTER TABLE standings DROP COLUMN ends_on;

-- A server that uses the commands without the bot user. Its noticed_at is the last such use.
ALTER TABLE departures ADD COLUMN commands_only INTEGER NOT NULL DEFAULT 0;
