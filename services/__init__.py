"""What runs: live tables and tournaments, their timers, and the worker. No Discord, no wording."""
