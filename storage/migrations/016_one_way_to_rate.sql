-- Results from before schema 8 were counted by UTC days, under rules of their own. Their stored
-- ratings and standings stay as they are. A recount applies the present rules to them too.
UPDATE results SET local_day = CAST(finished_at / 86400 AS INTEGER) WHERE local_day IS NULL;
ALTER TABLE rating_changes DROP COLUMN party;
