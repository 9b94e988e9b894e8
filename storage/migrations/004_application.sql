-- The Discord application whose servers and messages these are. It has one row at most.
CREATE TABLE application (id INTEGER PRIMARY KEY);
