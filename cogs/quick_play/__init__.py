"""`/eights play`, and Play on the home panel: the quickest way into a game."""
