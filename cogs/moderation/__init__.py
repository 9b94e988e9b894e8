"""`/eights-moderate`: ending tables, and hiding or banning a player."""
