-- One row for each person, under their key for no server. It holds their newest puzzle as its
-- cards, so that a change in how puzzles are made leaves one in play as it is.
CREATE TABLE puzzlers (
    player_key INTEGER PRIMARY KEY REFERENCES players (key) ON DELETE CASCADE,
    depth      INTEGER NOT NULL,
    cards      TEXT NOT NULL,  -- top card, hand, the house's hand and draw pile, parted by spaces
    step       INTEGER NOT NULL,
    moves      TEXT NOT NULL,  -- of both seats, in this try
    rating     INTEGER NOT NULL,
    tried      INTEGER NOT NULL,
    solved     INTEGER NOT NULL,
    change     INTEGER,  -- NULL until the first try is over
    is_retry   INTEGER NOT NULL
);
