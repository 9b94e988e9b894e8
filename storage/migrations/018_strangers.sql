ALTER TABLE server_settings ADD COLUMN strangers INTEGER NOT NULL DEFAULT 1;

-- Strangers whom someone does not want to meet again. Like preferences, it goes by Discord ids.
-- A restore makes it in a backup of an earlier schema, so it may exist already.
CREATE TABLE IF NOT EXISTS avoided (
    user_id  INTEGER NOT NULL,
    other_id INTEGER NOT NULL,
    PRIMARY KEY (user_id, other_id)
) WITHOUT ROWID;
CREATE INDEX avoided_by_other ON avoided (other_id);
