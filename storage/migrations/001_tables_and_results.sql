-- Every other table names a player by key, so this is the only link to a Discord account.
CREATE TABLE players (
    key      INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    user_id  INTEGER,
    name     TEXT,
    UNIQUE (user_id, guild_id)
);

-- Times are seconds since 1970, UTC. Ids are never reused, because old buttons carry them.
CREATE TABLE tables (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id       INTEGER NOT NULL,
    channel_id     INTEGER NOT NULL,
    phase          TEXT NOT NULL,
    kind           TEXT NOT NULL,
    preset         TEXT NOT NULL,
    rules          TEXT NOT NULL,  -- JSON, as in a game record
    pace           TEXT NOT NULL,
    opened_at      REAL NOT NULL,
    deadline       REAL,
    remind_at      REAL,
    reminded       INTEGER NOT NULL,
    ending         TEXT,
    rematch_of     INTEGER,
    revision       INTEGER NOT NULL,
    seed           BLOB,           -- from the deal on
    engine_version INTEGER,
    message_id     INTEGER,
    shown_revision INTEGER,
    ping_id        INTEGER,
    ping_step      INTEGER
);
CREATE INDEX tables_unsettled ON tables (id)
    WHERE phase != 'over' OR shown_revision IS NOT revision OR ping_id IS NOT NULL;

-- A seat has a player or a house level.
CREATE TABLE seats (
    table_id   INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat       INTEGER NOT NULL,
    player_key INTEGER REFERENCES players,
    level      TEXT,
    missed     INTEGER NOT NULL,  -- turns in a row that ran out of time
    has_left   INTEGER NOT NULL,
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;

CREATE TABLE moves (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    step     INTEGER NOT NULL,
    seat     INTEGER NOT NULL,
    move     TEXT NOT NULL,
    mover    TEXT NOT NULL,  -- person, house, or table for a forced move
    PRIMARY KEY (table_id, step)
) WITHOUT ROWID;

CREATE TABLE scores (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    hand     INTEGER NOT NULL,
    seat     INTEGER NOT NULL,
    points   INTEGER NOT NULL,
    total    INTEGER NOT NULL,
    PRIMARY KEY (table_id, hand, seat)
) WITHOUT ROWID;

CREATE TABLE results (
    sequence    INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id    INTEGER NOT NULL UNIQUE,
    guild_id    INTEGER NOT NULL,
    finished_at REAL NOT NULL,
    preset      TEXT NOT NULL,
    rules       TEXT NOT NULL,
    scoring     TEXT NOT NULL,
    ending      TEXT NOT NULL,
    kind        TEXT NOT NULL,
    level       TEXT,             -- the strongest house level at the table
    hands       INTEGER NOT NULL  -- hands completed
);
CREATE INDEX results_by_guild ON results (guild_id, kind);

CREATE TABLE result_seats (
    sequence   INTEGER NOT NULL REFERENCES results ON DELETE CASCADE,
    seat       INTEGER NOT NULL,
    player_key INTEGER REFERENCES players,
    level      TEXT,
    place      INTEGER NOT NULL,
    verdict    TEXT NOT NULL,  -- win, loss, played (neither), or void (counts for nothing)
    points     INTEGER NOT NULL,  -- the final total: what it means depends on results.scoring
    best_hand  INTEGER NOT NULL,  -- the most points won in one hand
    PRIMARY KEY (sequence, seat)
) WITHOUT ROWID;
