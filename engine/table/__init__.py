"""A table: its seats and its game, and the pure transitions from one `TableState` to the next."""
