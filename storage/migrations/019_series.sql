-- Tournaments that come round every week.
CREATE TABLE series (
    id               INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused, because buttons carry it
    guild_id         INTEGER NOT NULL,
    channel_id       INTEGER NOT NULL,
    name             TEXT NOT NULL,
    preset           TEXT NOT NULL,
    rules            TEXT NOT NULL,
    pace             TEXT NOT NULL,
    rounds           INTEGER NOT NULL,
    table_size       INTEGER NOT NULL,
    threads          INTEGER NOT NULL,
    turns            INTEGER NOT NULL,
    weekday          INTEGER NOT NULL,
    minute           INTEGER NOT NULL,
    first_at         REAL NOT NULL,
    since_id         INTEGER NOT NULL,
    is_stopped       INTEGER NOT NULL,
    ping_role_id     INTEGER,
    champion_role_id INTEGER
);

-- The role that the bot has given, or is about to give, to a series' champion.
CREATE TABLE given_roles (
    series_id INTEGER PRIMARY KEY,
    guild_id  INTEGER NOT NULL,
    role_id   INTEGER NOT NULL,
    user_id   INTEGER NOT NULL,
    is_given  INTEGER NOT NULL
);

-- The server event of each scheduled tournament, as the bot last wrote it.
CREATE TABLE server_events (
    tournament_id INTEGER PRIMARY KEY,
    guild_id      INTEGER NOT NULL,
    event_id      INTEGER,  -- NULL once someone has deleted it
    name          TEXT NOT NULL,
    starts_at     REAL NOT NULL
);

ALTER TABLE tournaments ADD COLUMN name TEXT NOT NULL DEFAULT '';
ALTER TABLE tournaments ADD COLUMN series_id INTEGER;
ALTER TABLE tournaments ADD COLUMN reminder TEXT NOT NULL DEFAULT 'none';
CREATE INDEX tournaments_by_series ON tournaments (series_id) WHERE series_id IS NOT NULL;
DROP INDEX tables_by_guild;
CREATE INDEX tables_by_opening ON tables (guild_id, opened_at);
