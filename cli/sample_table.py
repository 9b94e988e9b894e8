"""A made-up table, for drawing screens with no game in play."""

from engine.cards import PACK, Suit, in_order, parse_card
from engine.deal import choices
from engine.game import new_game
from engine.rules import MAX_SEATS, PRESETS
from engine.shuffle import SEED_BYTES
from engine.table.config import TableConfig
from engine.table.state import TableState
from engine.table.table import Person, Seat, Table

PRESET = "action"


def fullest_table(user_id: int) -> TableState:
    """Every seat is taken. The first is this user's, has the most buttons, and is to play."""
    rules = PRESETS[PRESET].rules.changed({"free_draw": True})
    game = new_game(rules, MAX_SEATS, bytes(SEED_BYTES))
    hands = (
        in_order(2 * [card for card in PACK if card.suit is Suit.HEARTS or card.rank == 8]),
        *game.deal.hands[1:],
    )
    deal = game.deal._replace(hands=hands, pile=(parse_card("7H"),), turn=0)
    others = (Seat(Person(number, f"Sample player {number}")) for number in range(2, MAX_SEATS + 1))
    seats = (Seat(Person(user_id, "Sample player 1")), *others)
    table = Table(0, 0, TableConfig(PRESET, rules), seats, phase="playing", deadline=0)
    return TableState(table, game._replace(deal=deal, choices=choices(deal)))
