"""The state of play in words: what to follow, and how each seat stands."""

from cogs.screens.faces import Faces, a_rank, rank_word, suit_word
from cogs.screens.names import seat_names
from cogs.screens.parts import dotted, lines
from cogs.screens.words import counted
from engine.cards import JOKER, RANK_FACES
from engine.turns import faces_that_fit
from engine.view import View
from model.state import TableView
from model.table import Seat


def what_to_follow(game: View, faces: Faces) -> str:
    return f"{faces.card(game.top)} {what_goes_on_it(game)}"


def what_goes_on_it(game: View) -> str:
    if game.on_wild and game.rules.wild_names and not game.log and game.named is None:
        return "The dealer names the suit"
    if game.owed:
        return f"Owed: {counted(game.owed, 'card')}{_or_an_answer(game)}"
    if game.top is JOKER:
        return "Any card goes on a joker"
    if game.named is not None:
        return f"The suit is now {suit_word(game.named)}"
    if game.on_wild:
        return f"To match: {suit_word(game.suit)}"
    return f"To match: {suit_word(game.suit)} or {a_rank(game.top.rank)}"


def _or_an_answer(game: View) -> str:
    answers = faces_that_fit(game, 0)
    if answers == RANK_FACES[game.top.rank]:
        return f", or {a_rank(game.top.rank)}"
    return ", or an answer" if answers else ""


def seat_title(seat: Seat, name: str) -> str:
    if seat.level:
        return f"{name} ({seat.level})"
    if seat.left:
        return f"{name} ({'removed' if seat.removed else 'left'})"
    if seat.dealt_to and seat.attended:
        return f"{name} (sitting in)"
    return name if seat.attended else f"{name} (away)"


def score(game: View, seat: int) -> str | None:
    if game.rules.scoring == "countdown":
        return f"counter {game.totals[seat]}"
    return counted(game.totals[seat], "pt") if game.rules.is_scored else None


def seat_list(view: TableView, game: View) -> str:
    """A line for each seat, in the order of play."""
    names = seat_names(view.table)
    entries = []
    for number in range(game.seats)[:: game.direction]:
        seat = view.table.seats[number]
        title = names[number] if seat.level else seat_title(seat, names[number])
        title = "You" if number == game.seat else title
        last_card = game.counts[number] == 1
        cards = "**last card!**" if last_card else counted(game.counts[number], "card")
        marker = "🔔" if last_card else "🤖" if seat.level else "▫️"
        lead = f"▶️ **{title}**" if number == game.turn else f"{marker} {title}"
        points = score(game, number)
        if game.rules.has_target:
            points = f"{game.totals[number]}/{game.rules.real_target(game.seats)} pts"
        entries.append(dotted(lead, cards, points))
    return lines(*entries)


def progress(game: View) -> str:
    rules = game.rules
    out_of = "" if rules.has_target else f" of {rules.hand_count(game.seats)}"
    return dotted(
        f"Hand {game.hand_number}{out_of}" if rules.is_scored else None,
        f"{game.stock} left to draw",
        "Play is reversed" if game.direction < 0 else None,
        f"Your wild is the {rank_word(game.wild)}"
        if game.wild and rules.scoring == "countdown"
        else None,
    )


def goal(game: View) -> str | None:
    rules = game.rules
    if not rules.is_scored:
        return None
    if not rules.has_target:
        return f"Hand {game.hand_number} of {rules.hand_count(game.seats)}"
    target = rules.real_target(game.seats)
    aim = f"first to {target}" if rules.scoring == "collect" else f"lowest total wins at {target}"
    return f"Hand {game.hand_number}, {aim}"
