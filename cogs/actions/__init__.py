"""What a command or a press does, one file a subject."""
