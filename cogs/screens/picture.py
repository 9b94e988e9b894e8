"""What the picture of the public table shows, and its alt text."""

from cogs.screens.art.scene import Scene, SeatScene
from cogs.screens.faces import rank_word, suit_word
from cogs.screens.words import counted, plain_name, raw_seat_names
from tables.endings import winners
from tables.state import TableView

PICTURE_NAME = "table.png"
DISCARDS_SHOWN = 3


def scene_of(view: TableView) -> Scene:
    table, game = view.table, view.game
    assert game is not None
    over, rules = table.phase == "over", game.rules
    won = winners(table, game.outcome, hands_played=game.last_hand is not None) if over else []
    seats = tuple(
        SeatScene(
            name=name,
            cards=game.counts[number],
            score=None if rules.scoring == "none" else game.totals[number],
            is_house=seat.level is not None,
            away=seat.level is None and not seat.attended,
            to_play=not over and number == game.turn,
            winner=number in won,
            finished=over,
        )
        for number, (seat, name) in enumerate(zip(table.seats, raw_seat_names(table), strict=True))
    )
    return Scene(
        pile=game.pile[-DISCARDS_SHOWN:],
        named=game.named,
        stock=game.stock,
        owed=game.owed,
        direction=game.direction,
        seats=seats,
        counters=rules.scoring == "countdown",
    )


def alt_text(scene: Scene) -> str:
    top = scene.pile[-1]
    named = "" if scene.named is None else f", naming {suit_word(scene.named)}"
    seats = "; ".join(
        f"{plain_name(seat.name)} has {counted(seat.cards, 'card')}"
        + (" and is to play" if seat.to_play else "")
        for seat in scene.seats
    )
    return (
        f"A card table. The top card is the {rank_word(top.rank)} of {suit_word(top.suit)}{named}. "
        f"The stock has {counted(scene.stock, 'card')}. {seats}."
    )
