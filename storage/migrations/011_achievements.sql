-- Each is earned once by a player, and so once on a server.
CREATE TABLE achievements (
    player_key    INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    name          TEXT NOT NULL,
    -- The result that announces it. Ids are never reused, so these can't come to mean another.
    table_id      INTEGER,
    seat          INTEGER,
    tournament_id INTEGER,
    PRIMARY KEY (player_key, name)
) WITHOUT ROWID;
CREATE INDEX achievements_by_table ON achievements (table_id) WHERE table_id IS NOT NULL;
CREATE INDEX achievements_by_tournament ON achievements (tournament_id)
    WHERE tournament_id IS NOT NULL;

-- Stats show earlier titles and dailies, which would contradict these being still to earn.
INSERT INTO achievements (player_key, name)
SELECT champion_key, 'title' FROM tournaments WHERE champion_key IS NOT NULL
UNION SELECT player_key, 'daily_week' FROM daily_runs JOIN players ON key = player_key
      WHERE streak >= 7
UNION SELECT player_key, 'daily_hundred' FROM daily_runs JOIN players ON key = player_key
      WHERE finished = 5 AND margin >= 100;
