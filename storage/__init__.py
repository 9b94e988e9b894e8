"""SQLite, through aiosqlite. All SQL lives here."""
