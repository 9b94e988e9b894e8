"""Discord: commands, presses, and the delivery of messages."""
