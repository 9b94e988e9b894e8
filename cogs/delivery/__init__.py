"""Keeps Discord's messages in step with the tables, whatever Discord answers."""
