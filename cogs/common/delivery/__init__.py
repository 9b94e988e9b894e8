"""Sending to Discord other than in reply: within its limits, and through its failures."""
