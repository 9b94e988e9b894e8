"""Where a game is played. Each place has an id, which is stored in place of a server's."""

NO_SERVER = 0  # the bot's own direct messages
STRANGERS = -1  # games between people who are each somewhere else


def chat_id(channel_id: int) -> int:
    """For a channel that the bot is not in: a DM between people, or one on another's server."""
    return -channel_id


def is_chat(place_id: int) -> bool:
    return place_id < STRANGERS


def is_server(place_id: int) -> bool:
    return place_id > NO_SERVER
