-- A language is the name of its catalogue.
ALTER TABLE preferences ADD COLUMN language TEXT NOT NULL DEFAULT 'auto';
ALTER TABLE preferences ADD COLUMN app_language TEXT NOT NULL DEFAULT '';

CREATE TABLE server_languages (
    guild_id INTEGER PRIMARY KEY,
    language TEXT NOT NULL
);

-- A server that has been playing in English goes on in it, whoever is seen next.
INSERT INTO server_languages
SELECT guild_id, 'en' FROM players WHERE guild_id != 0
UNION SELECT guild_id, 'en' FROM server_defaults;

-- A digest of the slash commands as last registered, with their translations.
ALTER TABLE application ADD COLUMN commands TEXT;
