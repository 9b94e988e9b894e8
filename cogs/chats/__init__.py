"""Tables in chats that the bot is not in, which it can reach only for a while after each press."""
