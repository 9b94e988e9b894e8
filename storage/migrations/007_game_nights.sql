-- A server with no row here has the defaults.
CREATE TABLE server_settings (
    guild_id        INTEGER PRIMARY KEY,
    threads         INTEGER NOT NULL,
    private_solo    INTEGER NOT NULL,
    private_lookups INTEGER NOT NULL,
    time_zone       TEXT NOT NULL,  -- as IANA names it
    channel_ids     TEXT NOT NULL   -- JSON; empty for anywhere
);

-- Either keeps someone off the boards. Their record stays.
ALTER TABLE players ADD COLUMN hidden INTEGER NOT NULL DEFAULT 0;  -- by a moderator
ALTER TABLE players ADD COLUMN absent INTEGER NOT NULL DEFAULT 0;  -- from the server

-- A bar outlasts being forgotten, so it holds a keyed hash in place of an id.
CREATE TABLE bar_key (key BLOB NOT NULL);
INSERT INTO bar_key VALUES (randomblob(32));
CREATE TABLE bars (
    mark       BLOB PRIMARY KEY,
    guild_id   INTEGER NOT NULL,
    player_key INTEGER  -- to list it by name, until they are forgotten
) WITHOUT ROWID;

ALTER TABLE tables ADD COLUMN is_challenge INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN is_private INTEGER NOT NULL DEFAULT 0;  -- has no public message
ALTER TABLE tables ADD COLUMN is_closed INTEGER NOT NULL DEFAULT 0;   -- to sitting in
ALTER TABLE tables ADD COLUMN is_paused INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN ended_at REAL;
UPDATE tables SET is_challenge = 1 WHERE phase = 'challenge';
CREATE INDEX challenges_by_guild ON tables (guild_id, ended_at) WHERE is_challenge;
-- Their players never agreed to company.
UPDATE tables SET is_closed = 1 WHERE phase = 'playing' AND kind != 'people';

ALTER TABLE seats ADD COLUMN was_removed INTEGER NOT NULL DEFAULT 0;
-- Whoever has taken the seat over. Its result is still that of its player or level.
ALTER TABLE seats ADD COLUMN sitter_key INTEGER;

-- What a table remembers of a person, beside a seat.
CREATE TABLE table_notes (
    table_id   INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    player_key INTEGER,
    what       TEXT NOT NULL,
    seat       INTEGER,
    step       INTEGER,
    until      REAL
);
CREATE INDEX table_notes_by_table ON table_notes (table_id);

-- Threads that the bot made for tables, and has yet to archive.
CREATE TABLE threads (
    id            INTEGER PRIMARY KEY,
    guild_id      INTEGER NOT NULL,
    tournament_id INTEGER,  -- whose later rounds use it again
    table_number  INTEGER
);

CREATE TABLE tournaments (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused, because buttons carry it
    guild_id       INTEGER NOT NULL,
    channel_id     INTEGER NOT NULL,
    organiser_key  INTEGER,
    preset         TEXT NOT NULL,
    rules          TEXT NOT NULL,  -- JSON, as in a game record
    rules_name     TEXT,
    pace           TEXT NOT NULL,
    rounds         INTEGER NOT NULL,
    table_size     INTEGER NOT NULL,
    threads        INTEGER NOT NULL,
    turns          INTEGER NOT NULL,  -- in a typical game
    opened_at      REAL NOT NULL,
    starts_at      REAL,
    again_of       INTEGER,
    phase          TEXT NOT NULL,
    round          INTEGER NOT NULL,
    deadline       REAL,
    ending         TEXT,
    champion_key   INTEGER,
    revision       INTEGER NOT NULL,
    message_id     INTEGER,
    shown_revision INTEGER
);
CREATE INDEX tournaments_by_guild ON tournaments (guild_id, champion_key);

CREATE TABLE entrants (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    number        INTEGER NOT NULL,  -- in the order of entry
    player_key    INTEGER,
    status        TEXT NOT NULL,
    PRIMARY KEY (tournament_id, number)
) WITHOUT ROWID;

-- One table of one round. It is stored before its game is dealt.
CREATE TABLE meetings (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    round         INTEGER NOT NULL,
    number        INTEGER NOT NULL,  -- 0 for the final
    entrants      TEXT NOT NULL,     -- JSON: their numbers, by seat
    table_id      INTEGER,
    channel_id    INTEGER,
    points        TEXT,              -- JSON, by seat, once the game is over
    pinged        INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, round, number)
) WITHOUT ROWID;

ALTER TABLE tables ADD COLUMN tournament_id INTEGER;
ALTER TABLE tables ADD COLUMN round INTEGER;
ALTER TABLE tables ADD COLUMN table_number INTEGER;
ALTER TABLE tables ADD COLUMN ends_at REAL;  -- when the house finishes the game
CREATE UNIQUE INDEX tables_by_meeting ON tables (tournament_id, round, table_number)
    WHERE tournament_id IS NOT NULL;
