"""A scheduled tournament is also an event on its server."""
