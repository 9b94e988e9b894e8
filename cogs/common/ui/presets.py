"""What each preset is called, and what it is in a line."""

from cogs.common.i18n import phrase, phrase_as

_WORDS = {
    "duel": (
        phrase_as("name of a game", "Duel"),
        phrase("Two players, draw until you can play, first to 100"),
    ),
    "standard": (
        phrase_as("name of a game", "Standard"),
        phrase("Draw one card when stuck, first to 100"),
    ),
    "classic": (
        phrase_as("name of a game", "Classic"),
        phrase("Draw until you can play, 100 points per opponent"),
    ),
    "quick": (
        phrase_as("name of a game", "Quick"),
        phrase("One hand, and drawing a card ends your turn"),
    ),
    "casual": (
        phrase_as("name of a game", "Casual"),
        phrase("One hand, no scores, first out wins"),
    ),
    "penalty": (
        phrase_as("name of a game", "Penalty"),
        phrase("Cards left count against you, lowest total wins"),
    ),
    "action": (
        phrase_as("name of a game", "Action"),
        phrase("Twos draw two, queens skip, aces reverse"),
    ),
    "countdown": (
        phrase_as("name of a game", "Countdown"),
        phrase("Go out eight times as your wild rank counts down"),
    ),
    "mau_mau": (
        phrase_as("name of a game", "Mau-Mau"),
        phrase("From Germany: 32 cards, jacks wild, sevens draw two, eights skip"),
    ),
    "switch": (
        phrase_as("name of a game", "Switch"),
        phrase(
            "From Britain and Ireland: aces wild, black jacks draw five, play several of a rank"
        ),
    ),
    "pesten": (
        phrase_as("name of a game", "Pesten"),
        phrase("From the Netherlands: jacks wild, jokers draw five, sevens go again"),
    ),
    "huit_americain": (
        phrase_as("name of a game", "Huit américain"),
        phrase("From France: eights wild, jokers draw five, tens go again"),
    ),
    "rockaway": (
        phrase_as("name of a game", "Rockaway"),
        phrase("From the 1930s: aces wild, a hand for each player, lowest total wins"),
    ),
}


def preset_title(name: str) -> str:
    return _WORDS[name][0]()


def preset_summary(name: str) -> str:
    return _WORDS[name][1]()
