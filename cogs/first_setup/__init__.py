"""Set up, on the home panel: the four things that a new server needs, on one screen."""
