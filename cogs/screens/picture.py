"""What the picture of the public table shows, and its alt text."""

from cogs.screens.art.names import drawable_name
from cogs.screens.art.scene import Scene, SeatScene
from cogs.screens.card_words import card_name
from cogs.screens.faces import suit_word
from cogs.screens.names import handle, plain_seat_names, visible_name
from cogs.screens.words import counted
from model.results import winners
from model.state import TableView
from model.table import FORGOTTEN, Table

PICTURE_NAME = "table.png"
DISCARDS_SHOWN = 3
SURE_TO_FIT = 8  # letters on a seat's plate


def _plates(table: Table) -> list[str]:
    """What the font can draw of each name. Where that would not say who it is, their username."""
    plates, handles = [], []
    for seat, name in zip(table.seats, plain_seat_names(table), strict=True):
        person = None if seat.person == FORGOTTEN else seat.person
        handles.append(handle(person) if person else name.replace("Former player", "Former"))
        is_their_own = person and name == visible_name(person)
        plates.append(drawable_name(name, handles[-1]) if is_their_own else handles[-1])
    for others in (handles, [f"Seat {number + 1}" for number in range(len(plates))]):
        starts = [plate[:SURE_TO_FIT].casefold() for plate in plates]
        plates = [
            other if starts.count(start) > 1 else plate
            for plate, start, other in zip(plates, starts, others, strict=True)
        ]
    return plates


def scene_of(view: TableView) -> Scene:
    table, game = view.table, view.game
    assert game is not None
    over, rules = table.phase == "over", game.rules
    won = winners(table, game) if over else []
    names, plates = plain_seat_names(table), _plates(table)
    seats = tuple(
        SeatScene(
            name=names[number],
            plate=plates[number],
            cards=game.counts[number],
            score=None if rules.scoring == "none" else game.totals[number],
            is_house=seat.level is not None,
            away=seat.level is None and not seat.attended,
            to_play=not over and number == game.turn,
            winner=number in won,
            finished=over,
        )
        for number, seat in enumerate(table.seats)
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
        f"{seat.name} has {counted(seat.cards, 'card')}"
        + (" and is to play" if seat.to_play else "")
        for seat in scene.seats
    )
    return (
        f"A card table. The top card is the {card_name(top)}{named}. "
        f"The stock has {counted(scene.stock, 'card')}. {seats}."
    )
