-- Asking for a hint once made a game that counted into a loss, which then went on as practice.
UPDATE tables SET kind = 'practice' WHERE kind = 'conceded';
UPDATE results SET ending = 'resigned' WHERE ending = 'practice';
