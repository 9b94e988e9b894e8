"""The table and the hand, drawn from a view."""
