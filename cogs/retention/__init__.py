"""Erases data that has had its time, such as that of a server which removed the bot."""
