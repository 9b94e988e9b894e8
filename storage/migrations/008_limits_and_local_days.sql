-- The day in the server's time zone. It is NULL for the results stored so far, which go on being
-- counted by UTC days and without the limits in `rivals`.
ALTER TABLE results ADD COLUMN local_day INTEGER;
ALTER TABLE result_seats ADD COLUMN has_left INTEGER NOT NULL DEFAULT 0;

ALTER TABLE ratings ADD COLUMN since INTEGER NOT NULL DEFAULT 0;  -- the day of the first rated game

-- Why a game did less than usual to the rating, and why it is off the wins and points boards.
ALTER TABLE rating_changes ADD COLUMN rating_reason TEXT;
ALTER TABLE rating_changes ADD COLUMN boards_reason TEXT;

-- What a player has had from each opponent. Like ratings, it is added up from the results.
CREATE TABLE rivals (
    player_key INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    season     INTEGER NOT NULL,
    other_key  INTEGER NOT NULL,  -- 0 for all newcomers together
    taken      REAL NOT NULL,     -- rating won from them, less that lost to them
    games      INTEGER NOT NULL,  -- their rated games with this player at the table
    day        INTEGER NOT NULL,
    scored     INTEGER NOT NULL,  -- games on that day that put a win or points on the boards
    PRIMARY KEY (player_key, season, other_key)
) WITHOUT ROWID;

CREATE INDEX players_unlisted ON players (guild_id) WHERE user_id IS NULL OR hidden OR absent;

-- The last result before they were forgotten, so that a recount knows which games came after.
ALTER TABLE players ADD COLUMN forgotten_after INTEGER;
CREATE TRIGGER players_forgotten_when AFTER UPDATE OF user_id ON players
    WHEN NEW.user_id IS NULL AND OLD.user_id IS NOT NULL
BEGIN
    UPDATE players SET forgotten_after = (SELECT COALESCE(MAX(sequence), 0) FROM results)
    WHERE key = NEW.key;
END;
