-- Where a server's recaps go, and the last day that each kind is done with, posted or not.
CREATE TABLE recaps (
    guild_id       INTEGER PRIMARY KEY,
    channel_id     INTEGER,  -- NULL once turned off; the row stays so that none is posted twice
    daily_through  INTEGER NOT NULL,
    weekly_through INTEGER NOT NULL
);
