-- Someone with no row here has the defaults. Being forgotten deletes the row.
CREATE TABLE preferences (
    user_id INTEGER PRIMARY KEY,
    pings   TEXT NOT NULL,
    colours TEXT NOT NULL
);

-- These were stored as a loss when their players asked for hints.
UPDATE tables SET kind = 'conceded'
WHERE kind = 'practice' AND id IN (SELECT table_id FROM results WHERE kind = 'house');
