"""The state of play in words: what to follow, and how each seat stands."""

from collections.abc import Iterable

from cogs.common.i18n import say
from cogs.common.ui.faces import CardFaces, a_rank, card_name, rank_word, suit_word
from cogs.common.ui.names import seat_names, you
from cogs.common.ui.parts import dotted, lines
from cogs.common.ui.teams import TEAM_MARKS
from cogs.common.ui.words import capital, card_count, level_word, point_count, with_note
from cogs.play.screens.extras import Reaction
from engine.cards import JOKER, RANK_FACES, Card
from engine.table.state import TableView
from engine.table.table import Seat, Table
from engine.turns import faces_that_fit
from engine.view import View


def top_card_and_rule(game: View, faces: CardFaces) -> str:
    return f"{faces.card(game.top)} {match_rule(game)}"


def match_rule(game: View) -> str:
    return capital(_what_fits(game))


def _what_fits(game: View) -> str:
    if game.on_wild and game.rules.wild_names and not game.log and game.named is None:
        return say("The dealer picks the suit")
    if game.owed:
        return _owed(game)
    if game.top is JOKER:
        return say("Anything goes on a joker")
    if game.named is not None:
        return say("The suit is now {suit}", suit=suit_word(game.named))
    if game.on_wild:
        return say("Match {suit}", suit=suit_word(game.suit))
    return say("Match {suit} or {a_rank}", suit=suit_word(game.suit), a_rank=a_rank(game.top.rank))


def _owed(game: View) -> str:
    answers, owed, rank = faces_that_fit(game, 0), game.owed, game.top.rank
    if answers == RANK_FACES[rank]:
        return say("Stack {a_rank} or draw {number}", number=owed, a_rank=a_rank(rank))
    if answers:
        return say("Answer it or draw {number}", number=owed)
    return say("{number} to draw, no way out", number=owed)


def top_card(card: Card) -> str:
    return say("The top card is the {card}.", card=card_name(card))


def seat_title(table: Table, seat: Seat, name: str) -> str:
    if seat.level:
        return with_note(name, level_word(seat.level))
    if seat.left and seat.removed:
        return say("{name} (removed)", name=name)
    if seat.left:
        return say("{name} (left)", name=name)
    if seat.dealt_to and seat.attended and not table.kind.is_warm_up:
        return say("{name} (sitting in)", name=name)
    return name if seat.attended else say("{name} (away)", name=name)


def score(game: View, seat: int) -> str | None:
    if game.rules.scoring == "countdown":
        return say("counter {number}", number=game.totals[seat])
    return point_count(game.totals[seat]) if game.rules.is_scored else None


def seat_list(view: TableView, game: View, reactions: Iterable[Reaction] = ()) -> str:
    """A line for each seat. They keep their places when play is reversed."""
    names = seat_names(view.table)
    reacting = {view.table.seat_of(person.user_id): emoji for person, emoji in reactions}
    entries = []
    for number, seat in enumerate(view.table.seats):
        title = names[number] if seat.level else seat_title(view.table, seat, names[number])
        title = you() if number == game.seat else title
        last_card = game.counts[number] == 1
        cards = say("**last card!**") if last_card else card_count(game.counts[number])
        marker = reacting.get(number, "🔔" if last_card else "▫️")
        if number == game.turn:
            marker, title = "▶️", f"**{title}** {reacting.get(number, '')}".rstrip()
        if game.rules.teams:
            title = f"{TEAM_MARKS[game.rules.side_of(number)]} {title}"
        points = score(game, number)
        if game.rules.has_target:
            target = game.rules.real_target(game.seats)
            points = say("{score}/{target} pts", score=game.totals[number], target=target)
        entries.append(dotted(f"{marker} {title}", cards, points))
    return lines(*entries)


def unranked_note(table: Table) -> str | None:
    if table.kind.board:
        return None
    if table.kind.is_warm_up:
        return say("Warm-up (unranked)")
    return say("Practice (unranked)") if table.kind.solo else say("Unranked")


def progress(game: View) -> str:
    rules = game.rules
    return dotted(
        _which_hand(game) if rules.is_scored else None,
        say("{number} left to draw", number=game.stock),
        say("Reversed") if game.direction < 0 else None,
        say("Your wild is the {rank}", rank=rank_word(game.wild))
        if game.wild and rules.scoring == "countdown"
        else None,
    )


def _which_hand(game: View) -> str:
    hand = game.hand_number
    if game.rules.has_target:
        return say("Hand {hand}", hand=hand)
    return say("Hand {hand} of {hands}", hand=hand, hands=game.rules.hand_count(game.seats))


def goal(game: View) -> str | None:
    rules = game.rules
    if not rules.is_scored:
        return None
    if not rules.has_target:
        return _which_hand(game)
    hand, target = game.hand_number, rules.real_target(game.seats)
    if rules.scoring == "collect":
        return say("Hand {hand}, first to {target}", hand=hand, target=target)
    return say("Hand {hand}, lowest total wins at {target}", hand=hand, target=target)
