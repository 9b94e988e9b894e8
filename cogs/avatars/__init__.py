"""Learns people's avatars, so that the table's picture can show them."""
