"""The Record button: a finished game as a file that anyone can verify."""
