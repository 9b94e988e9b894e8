"""What the picture of the public table shows, and its alt text."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

from cogs.common.art.names import drawable_name
from cogs.common.art.scene import Scene, SeatScene, TeamScene
from cogs.common.i18n import say, say_as, say_n, say_n_as
from cogs.common.ui.faces import card_name, suit_word
from cogs.common.ui.names import (
    ROBOT,
    bot_numbers,
    former_player,
    handle,
    plain_seat_names,
    visible_name,
)
from cogs.common.ui.parts import LONGEST_ALT_TEXT
from cogs.common.ui.teams import team_name
from cogs.common.ui.words import letter_width, listed
from cogs.play.screens.results import is_fresh
from cogs.play.screens.situation import top_card
from engine.scoring import team_counts
from engine.table.state import TableView
from engine.table.table import FORGOTTEN, Table

PICTURE_NAME = "table.png"
DISCARDS_SHOWN = 3
SURE_TO_FIT = 8  # letters on a seat's plate, where a wide one counts as two


def _part_that_fits(plate: str) -> str:
    widths = accumulate(map(letter_width, plate))
    return plate[: sum(width <= SURE_TO_FIT for width in widths)]


def _plates(table: Table) -> list[str]:
    """What the fonts can draw of each name. Where that would not say who it is, their username."""
    plates, handles = [], []
    for seat, name in zip(table.seats, plain_seat_names(table), strict=True):
        person = None if seat.person == FORGOTTEN else seat.person
        former = say_as("former player, in 8 letters", "Former")
        # A bot's face stands in for its emoji.
        short = name.removeprefix(f"{ROBOT} ").replace(former_player(), former)
        handles.append(handle(person) if person else short)
        is_their_own = person and name == visible_name(person)
        plates.append(drawable_name(name, handles[-1]) if is_their_own else handles[-1])
    # Plates that would look alike become usernames, and failing that, seat numbers.
    for others in (handles, [f"#{number + 1}" for number in range(len(plates))]):
        starts = [_part_that_fits(plate).casefold() for plate in plates]
        plates = [
            other if starts.count(start) > 1 else plate
            for plate, start, other in zip(plates, starts, others, strict=True)
        ]
    return plates


def _teams(view: TableView) -> tuple[TeamScene, ...]:
    game = view.game
    if game is None or not game.rules.teams:
        return ()
    rules, hand = game.rules, game.last_hand if view.table.ending == "played_out" else None
    won = {rules.side_of(seat) for seat in view.result.winners} if view.result else set()
    # Going out wins for a team, whatever the partners still hold.
    is_counted = hand and hand.ending == "blocked" and rules.scoring == "none"
    worths = team_counts(rules, hand.hands) if hand and is_counted else (None, None)
    return tuple(
        TeamScene(team_name(team), drawable_name(team_name(team), ""), won == {team}, worth)
        for team, worth in enumerate(worths)
    )


def scene_of(view: TableView, avatars: Mapping[int, bytes] | None = None) -> Scene:
    table, game = view.table, view.game
    assert game is not None
    over, rules = table.phase == "over", game.rules
    won = view.result.winners if view.result else ()
    names, plates = plain_seat_names(table), _plates(table)
    places = view.result.places if view.result else (1,) * game.seats
    # In a game that was broken off, the last finished hand is not the one that the seats hold.
    final = game.last_hand if table.ending == "played_out" else None
    scored = final if over else game.last_hand if is_fresh(game) else None
    held = [final.hands[number] if final else None for number in range(game.seats)]
    bots, is_by_worth = bot_numbers(table.seats), rules.scoring == "none" and not rules.teams
    seats = tuple(
        SeatScene(
            name=names[number],
            plate=plates[number],
            cards=game.counts[number],
            score=None if rules.scoring == "none" else game.totals[number],
            away=seat.level is None and not seat.attended,
            to_play=not over and number == game.turn,
            winner=number in won,
            finished=over,
            gained=scored.points[number] if scored else 0,
            place=places[number],
            shown=cards,
            worth=rules.points(cards) if cards and is_by_worth else None,
            number=number,
            avatar=avatars.get(seat.owner_id) if avatars and seat.owner_id else None,
            robot=bots[number] if seat.level else None,
            team=rules.side_of(number) if rules.teams else None,
        )
        for number, (seat, cards) in enumerate(zip(table.seats, held, strict=True))
    )
    return Scene(
        pile=game.pile[-DISCARDS_SHOWN:],
        named=game.named,
        stock=game.stock,
        owed=game.owed,
        direction=game.direction,
        seats=seats,
        counters=rules.scoring == "countdown",
        teams=_teams(view),
    )


def alt_text(scene: Scene) -> str:
    """All that the picture shows. Details give way to Discord's limit, but never a seat."""
    for version in _shorter_versions(scene):
        text = " ".join(_sentences(version, is_result=scene.is_result))
        if len(text) <= LONGEST_ALT_TEXT:
            break
    return text[:LONGEST_ALT_TEXT]


def _shorter_versions(scene: Scene) -> Iterator[Scene]:
    yield scene
    seats = [replace(seat, shown=None) for seat in scene.seats]
    yield replace(scene, seats=tuple(seats))
    seats = [replace(seat, name=min(seat.name, seat.plate, key=len)) for seat in seats]
    yield replace(scene, seats=tuple(seats))
    seats = [replace(seat, gained=0) for seat in seats]
    yield replace(scene, seats=tuple(seats))
    # No two plates start alike.
    seats = [replace(seat, name=_part_that_fits(seat.plate)) for seat in seats]
    yield replace(scene, seats=tuple(seats))


def _sentences(scene: Scene, *, is_result: bool) -> Iterator[str]:
    seats = scene.seats
    won = [seat.name for seat in seats if seat.winner]
    if team := next((team for team in scene.teams if team.winner), None):
        yield say("{team} wins the game.", team=team.name)
    elif len(won) > 1:
        yield say("{names} share the win.", names=listed(won))
    elif won:
        yield say("{name} wins the game.", name=won[0])
    elif seats[0].finished:
        yield say("The game is over.")
    yield top_card(scene.pile[-1])
    if is_result:
        seats = scene.by_place
    else:
        yield from _state_of_play(scene)
    for seat in seats:
        # A team's score is given once, with the team.
        own = replace(seat, score=None, gained=0) if scene.teams else seat
        yield from _about(own, scene.counters)
    for number, team in enumerate(scene.teams):
        yield from _about_team(team, scene.members(number))
    away = [seat.name for seat in seats if seat.away]
    if len(away) > 1:
        yield say("{names} are away.", names=listed(away))
    elif away:
        yield say("{name} is away.", name=away[0])


def _state_of_play(scene: Scene) -> Iterator[str]:
    if scene.named is not None:
        yield say("The suit to follow is {suit}.", suit=suit_word(scene.named))
    for seat in scene.seats:
        if seat.to_play:
            yield say("It's {name}'s turn.", name=seat.name)
    if scene.owed:
        yield say_n(
            "A penalty of {count} card is waiting to be drawn.",
            "A penalty of {count} cards is waiting to be drawn.",
            scene.owed,
        )
    if scene.stock:
        yield say_n(
            "The draw pile has {count} card.", "The draw pile has {count} cards.", scene.stock
        )
    else:
        yield say("The draw pile is empty.")
    if len(scene.seats) > 2 and scene.direction > 0:
        yield say("Play goes clockwise, in the order that follows.")
    elif len(scene.seats) > 2:
        yield say("Play goes anticlockwise, against the order that follows.")


def _about_team(team: TeamScene, seats: Sequence[SeatScene]) -> Iterator[str]:
    yield say("{names} are {team}.", names=listed([seat.name for seat in seats]), team=team.name)
    if (score := seats[0].score) is not None:
        yield say_n(
            "{team} has {count} point.", "{team} has {count} points.", score, team=team.name
        )
    if team.worth is not None:
        yield say_n(
            "Their cards are worth {count} point.",
            "Their cards are worth {count} points.",
            team.worth,
        )
    yield from _gain(seats[0])


def _gain(seat: SeatScene) -> Iterator[str]:
    if seat.gained:
        yield say_n(
            "The last hand added {count} point to that score.",
            "The last hand added {count} points to that score.",
            seat.gained,
        )


def _about(seat: SeatScene, counters: bool) -> Iterator[str]:
    name, cards = seat.name, say_n_as('after "has"', "{count} card", "{count} cards", seat.cards)
    if seat.worth is not None:
        yield say_n(
            "{name} has {cards}, worth {count} point.",
            "{name} has {cards}, worth {count} points.",
            seat.worth,
            name=name,
            cards=cards,
        )
    elif seat.score is None:
        yield say("{name} has {cards}.", name=name, cards=cards)
    elif counters:
        yield say(
            "{name} has {cards} and a counter of {score}.", name=name, cards=cards, score=seat.score
        )
    else:
        yield say_n(
            "{name} has {cards} and {count} point.",
            "{name} has {cards} and {count} points.",
            seat.score,
            name=name,
            cards=cards,
        )
    yield from _gain(seat)
    if seat.shown:
        left = listed([say("the {card}", card=card_name(card)) for card in seat.shown])
        yield say("{name} was left with {cards}.", name=name, cards=left)
