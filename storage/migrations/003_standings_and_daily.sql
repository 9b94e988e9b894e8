-- `day` is always a count of UTC days since 1970.

-- A server with no row here is in season 1.
CREATE TABLE seasons (
    guild_id       INTEGER NOT NULL,
    number         INTEGER NOT NULL,
    after_sequence INTEGER NOT NULL,  -- the last result before it
    started_at     REAL NOT NULL,
    PRIMARY KEY (guild_id, number)
) WITHOUT ROWID;

-- standings, ratings and rating_changes are added up from the results, and can be again.
CREATE TABLE standings (
    guild_id    INTEGER NOT NULL,
    period      TEXT NOT NULL,
    division    TEXT NOT NULL,  -- people, or a house level
    player_key  INTEGER NOT NULL,
    games       INTEGER NOT NULL,
    wins        INTEGER NOT NULL,
    losses      INTEGER NOT NULL,
    points      INTEGER NOT NULL,
    best_hand   INTEGER NOT NULL,
    streak      INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    ends_on     INTEGER,  -- the day from which a week or a month is over
    PRIMARY KEY (guild_id, period, division, player_key)
) WITHOUT ROWID;
CREATE INDEX standings_by_end ON standings (ends_on) WHERE ends_on IS NOT NULL;

CREATE TABLE ratings (
    guild_id   INTEGER NOT NULL,
    season     INTEGER NOT NULL,
    player_key INTEGER NOT NULL,
    mu         REAL NOT NULL,
    sigma      REAL NOT NULL,
    games      INTEGER NOT NULL,
    PRIMARY KEY (guild_id, season, player_key)
) WITHOUT ROWID;

CREATE TABLE rating_changes (
    player_key INTEGER NOT NULL,
    day        INTEGER NOT NULL,
    sequence   INTEGER NOT NULL,
    party      TEXT NOT NULL,  -- the keys of the people at the table
    mu_before  REAL NOT NULL,
    mu_after   REAL NOT NULL,
    games      INTEGER NOT NULL,  -- rated in the season, with this one
    PRIMARY KEY (player_key, day, sequence)
) WITHOUT ROWID;

-- Servers whose results are added up again at the next start.
CREATE TABLE recounts (guild_id INTEGER PRIMARY KEY);
INSERT INTO recounts SELECT DISTINCT guild_id FROM results;

ALTER TABLE tables ADD COLUMN daily_day INTEGER;
ALTER TABLE tables ADD COLUMN daily_deal INTEGER;  -- from 1

CREATE TABLE daily_seeds (
    guild_id INTEGER NOT NULL,
    day      INTEGER NOT NULL,
    deal     INTEGER NOT NULL,
    seed     BLOB NOT NULL,
    PRIMARY KEY (guild_id, day, deal)
) WITHOUT ROWID;

CREATE TABLE daily_runs (
    guild_id   INTEGER NOT NULL,
    day        INTEGER NOT NULL,
    player_key INTEGER NOT NULL,
    season     INTEGER NOT NULL,
    dealt      INTEGER NOT NULL,
    finished   INTEGER NOT NULL,
    margin     INTEGER NOT NULL,
    streak     INTEGER NOT NULL,  -- finished runs on days in a row; 0 until this one is
    PRIMARY KEY (guild_id, day, player_key)
) WITHOUT ROWID;
CREATE INDEX daily_runs_by_player ON daily_runs (player_key, day);

-- Marks that someone who asked to be forgotten has had their try. Deleted when the day is over.
CREATE TABLE daily_tries (
    day  INTEGER NOT NULL,
    mark BLOB NOT NULL,
    PRIMARY KEY (day, mark)
) WITHOUT ROWID;

-- Servers that have removed the bot.
CREATE TABLE departures (guild_id INTEGER PRIMARY KEY, noticed_at REAL NOT NULL);

CREATE INDEX players_by_guild ON players (guild_id);
CREATE INDEX tables_by_guild ON tables (guild_id);
CREATE INDEX seats_by_player ON seats (player_key) WHERE player_key IS NOT NULL;
CREATE INDEX result_seats_by_player ON result_seats (player_key) WHERE player_key IS NOT NULL;
