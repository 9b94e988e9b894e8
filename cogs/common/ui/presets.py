"""What each preset is called, and what it is in a line."""

from cogs.common.i18n import phrase, phrase_as

_TITLES = {
    "party": phrase_as("name of a game", "Party"),
    "duel": phrase_as("name of a game", "Duel"),
    "standard": phrase_as("name of a game", "Standard"),
    "classic": phrase_as("name of a game", "Classic"),
    "quick": phrase_as("name of a game", "Quick"),
    "casual": phrase_as("name of a game", "Casual"),
    "penalty": phrase_as("name of a game", "Penalty"),
    "action": phrase_as("name of a game", "Action"),
    "countdown": phrase_as("name of a game", "Countdown"),
    "mau_mau": phrase_as("name of a game", "Mau-Mau"),
    "switch": phrase_as("name of a game", "Switch"),
    "pesten": phrase_as("name of a game", "Pesten"),
    "huit_americain": phrase_as("name of a game", "Huit américain"),
    "rockaway": phrase_as("name of a game", "Rockaway"),
}
_SUMMARIES = {
    "party": phrase("One quick hand with +2s, skips and reverses"),
    "duel": phrase("Two players, draw until you can play, first to 100"),
    "standard": phrase("Draw one card when stuck, first to 100"),
    "classic": phrase("Draw until you can play, 100 points per opponent"),
    "quick": phrase("One hand, and drawing a card ends your turn"),
    "casual": phrase("One hand, no scores, first out wins"),
    "penalty": phrase("Cards left count against you, lowest total wins"),
    "action": phrase("Twos draw two, queens skip, aces reverse"),
    "countdown": phrase("Empty your hand eight times as your wild counts down"),
    "mau_mau": phrase("From Germany: 32 cards, jacks wild, sevens draw two, eights skip"),
    "switch": phrase(
        "From Britain and Ireland: aces wild, black jacks draw five, play several of a rank"
    ),
    "pesten": phrase("From the Netherlands: jacks wild, jokers draw five, sevens go again"),
    "huit_americain": phrase("From France: eights wild, jokers draw five, tens go again"),
    "rockaway": phrase("From the 1930s: aces wild, a hand for each player, lowest total wins"),
}


def preset_title(name: str) -> str:
    return _TITLES[name]()


def preset_summary(name: str) -> str:
    return _SUMMARIES[name]()
