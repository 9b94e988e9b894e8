"""The rules in plain words, generated from the options."""

from collections.abc import Iterable, Iterator, Sequence

from discord.utils import escape_markdown

from cogs.common.i18n import phrase, say, say_as, say_n
from cogs.common.ids import ButtonId
from cogs.common.ui.card_words import effect_clause, group_words, power_groups, special_cards
from cogs.common.ui.faces import CardFaces, a_rank, ranks_word
from cogs.common.ui.parts import BLURPLE, Button, Screen, button, learn_button, lines, row, small
from cogs.common.ui.words import capital, sentences
from cogs.privacy import privacy_button
from cogs.rules.summary import game_title, hands_words, target_words
from engine.rules import MIN_SEATS, Rules, traits_of
from engine.table.config import TableConfig
from engine.table.saved_rules import checksum

LONGEST_STRIP = 12  # cards

_WHERE_TO_PLAY = phrase(
    "Jump in with `/eights play`. For other games' rules, use `/eights help` with `rules`."
)
_CARDS = phrase(
    "Every card has a **suit** (spades, hearts, diamonds or clubs) and a **rank** (its number, or "
    "J, Q, K or A). Cards that weren't dealt go in the **draw pile**."
)
_DAILY = phrase(
    "A deal ends when someone runs out of cards, or nobody can play. You score the expert's "
    "leftover cards minus your own. The best total tops the leaderboard."
)
_DRAWING = {
    "until_playable": phrase("Can't play? Draw until you can, then play that card."),
    "one": phrase("Can't play? Draw one card, and your turn is over."),
    "one_may_play": phrase("Can't play? Draw one card. If it fits, play it or keep it."),
}


def how_to_play_screen(
    config: TableConfig,
    seats: int | None,
    faces: CardFaces,
    extra: Button | None = None,
    *,
    daily: bool = False,
    about: Sequence[str] | None = None,
    contact: str | None = None,
) -> Screen:
    rules = config.rules
    strip = special_cards(rules)[:LONGEST_STRIP]
    return Screen(
        say("### How to play: the daily")
        if daily
        else say("### How to play: {game}", game=game_title(config)),
        row(learn_button()),
        _CARDS(),
        _section(say("Your turn"), [sentences(*_deal(rules, seats)), *_turn(rules)]),
        lines(say("**Special cards**"), f"## {faces.cards(strip)}") if strip else None,
        _section(None, [*_wilds(rules), *_powers(rules)]),
        _section(say("Winning"), [_DAILY(), _values(rules)] if daily else _winning(rules, seats)),
        _section(say("Teams"), _teams(rules)) if rules.teams else None,
        _section(say("Tips"), _tips(rules, for_points=daily or rules.is_scored)),
        small(_WHERE_TO_PLAY()) if about is None else small(*about),
        contact
        and say("Found a problem? Report it here: {contact}", contact=escape_markdown(contact)),
        row(extra, privacy_button()),
        accent=BLURPLE,
    ).cut_to_fit()


def save_button(table_id: int, config: TableConfig) -> Button:
    return button(
        say("Save these rules…"), ButtonId("save", table_id, argument=checksum(config.rules))
    )


def _section(heading: str | None, points: Iterable[str]) -> str:
    return lines(heading and f"**{heading}**", *(f"- {point}" for point in points))


def _deal(rules: Rules, seats: int | None) -> Iterator[str]:
    each, packs = rules.cards_dealt(seats or MIN_SEATS + 1), rules.pack_count(seats or MIN_SEATS)
    at_two, size = rules.cards_dealt(MIN_SEATS), rules.pack_size
    if packs > 1:
        yield say_n(
            "Everyone gets {count} card from two decks of {size}.",
            "Everyone gets {count} cards from two decks of {size}.",
            each,
            size=size,
        )
    else:
        yield say_n(
            "Everyone gets {count} card from a deck of {size}.",
            "Everyone gets {count} cards from a deck of {size}.",
            each,
            size=size,
        )
    if not seats and at_two != each:
        yield say("With two players, you get {number} each.", number=at_two)
    if highest_left_out := {36: 5, 32: 6}.get(size):
        yield say("The cards from 2 to {rank} are left out.", rank=highest_left_out)
    if jokers := packs * rules.jokers:
        yield say_n("There's also {count} joker.", "There are also {count} jokers.", jokers)


def _turn(rules: Rules) -> Iterator[str]:
    yield say(
        "Play a card with the same suit or rank as the top card. Cards you can't play are "
        "greyed out."
    )
    if rules.sets and rules.draw == "one_may_play":
        yield say(
            "You can add more cards of the same rank, unless you just drew it. The last one stays "
            "on top."
        )
    elif rules.sets:
        yield say("You can add more cards of the same rank. The last one stays on top.")
    yield _DRAWING[rules.draw]()
    if rules.free_draw:
        yield say("You can draw even when a card fits.")
    else:
        yield say("You can't draw while a card fits.")
    if rules.last_card:
        yield say_n(
            "Going down to one card? Press **Last card!** first, or you draw {count} card.",
            "Going down to one card? Press **Last card!** first, or you draw {count} cards.",
            rules.last_card,
        )
    yield say("If all you can do is draw or pass, I often do it for you.")
    yield sentences(
        say("When the draw pile runs out, the discards are reshuffled.")
        if rules.reshuffle
        else say("When the draw pile runs out, it stays empty."),
        say("If you can't play or draw, you pass.")
        if rules.dead_end == "block"
        else say("If you can't play or draw, the hand ends and nobody wins it."),
    )


def _wilds(rules: Rules) -> Iterator[str]:
    if rules.wild:
        yield sentences(
            say("Your wild is the rank on your counter.")
            if rules.scoring == "countdown"
            else capital(say("{ranks} are wild.", ranks=ranks_word(rules.wild))),
            say("Play one on anything.")
            if rules.wild_on_wild
            else say("Play one on anything but another wild."),
            say("Then pick the next suit.") if rules.wild_names else say("It keeps its own suit."),
        )
        if rules.starter == "dealer_names" and rules.wild_names:
            yield say(
                "If the first card is {a_rank}, the dealer picks the suit.",
                a_rank=a_rank(rules.wild),
            )
    if rules.jokers and _has_debts(rules):
        yield say("A joker goes on anything, and anything goes on a joker, unless cards are owed.")
    elif rules.jokers:
        yield say("A joker goes on anything, and anything goes on a joker.")


def _has_debts(rules: Rules) -> bool:
    return any(effect.draw for effect in power_groups(rules))


def _powers(rules: Rules) -> Iterator[str]:
    groups = power_groups(rules)
    for effect, choices in groups.items():
        if not effect.cancels or (rules.stacking and _has_debts(rules)):
            cards, power = group_words(choices), effect_clause(effect)
            line = say_as("cards, and their power", "{cards}: {power}.", cards=cards, power=power)
            yield capital(line)
    if _has_debts(rules):
        yield sentences(*_debts(rules))
    if groups:
        yield say("The starting card has no power.")
    if rules.sets and any(one.again for one in groups) and any(one.skips for one in groups):
        yield say(
            "Play several cards, and every power counts. But if you go again, nobody is skipped."
        )
    elif rules.sets and groups:
        yield say("Play several cards, and every power counts.")
    if traits_of(rules).never_last:
        yield say("You can't finish on a special card. If it's your last, you can't play it.")


def _debts(rules: Rules) -> Iterator[str]:
    yield say("Hit by a draw card? You owe those cards.")
    if rules.play_after_penalty:
        yield say("Draw them, then take your turn.")
    else:
        yield say("Draw them, and your turn is over.")
    if not rules.stacking:
        return
    can_cancel = any(effect.cancels for effect in power_groups(rules))
    if rules.mixed_stacking and rules.can_mix_answers:
        yield say("Or stack any draw card on top, and the next player owes the lot!")
        if can_cancel:
            yield say("Or play a cancel card, and nobody draws.")
    else:
        yield say("Or stack a draw card of the same rank, and the next player owes the lot!")
        if can_cancel:
            yield say("Or play a cancel card of that rank, and nobody draws.")


def _values(rules: Rules) -> str:
    wild = rules.wild and capital(
        say("{a_rank} is worth {points}.", a_rank=a_rank(rules.wild), points=rules.wild_value)
    )
    return sentences(
        wild or None,
        say("A joker is worth 50.") if rules.jokers else None,
        say("Any other 10, jack, queen or king is worth 10.")
        if rules.wild and rules.wild >= 10
        else say("A 10, jack, queen or king is worth 10."),
        say("The rest are worth their number.")
        if rules.wild == 1
        else say("An ace is worth 1, and the rest are worth their number."),
    )


def _winning(rules: Rules, seats: int | None) -> list[str]:
    if rules.scoring == "countdown":
        return [
            say(
                "Your counter starts at 8. Each time you empty your hand, it drops by one and you "
                "draw that many new cards."
            ),
            say("Empty your hand at 1, when aces are wild, and you win!"),
        ]
    if rules.scoring == "none":
        aim = say("Be the first to run out of cards!")
        block = say("If nobody can play or draw, the lowest hand wins.")
        return [aim, sentences(block, _values(rules))] if rules.dead_end == "block" else [aim]
    if rules.scoring == "collect":
        aim = say("Run out of cards first, and you score everyone else's.")
        block = say(
            "If nobody can play or draw, the lowest hand scores the difference from each other "
            "hand."
        )
    else:
        aim = say("When someone runs out of cards, everyone else adds up theirs.")
        block = say("If nobody can play or draw, the lowest hand adds nothing.")
    points = [sentences(aim, _the_end(rules, seats)), _values(rules)]
    return [*points, block] if rules.dead_end == "block" else points


def _teams(rules: Rules) -> Iterator[str]:
    yield say("Blue and Orange take turns. You can't see your partner's cards.")
    yield say("When one of you runs out of cards, your whole team wins the hand.")
    if rules.scoring == "collect":
        yield say("You all score the other team's cards. Your partner's cost nothing.")
    elif rules.scoring == "penalty":
        yield say("Everyone on the losing team adds up all of that team's cards.")
    if rules.dead_end == "block":
        yield say("If nobody can play or draw, each team's cards count as one hand.")


def _the_end(rules: Rules, seats: int | None) -> str:
    target, hands = target_words(rules, seats), hands_words(rules, seats)
    if rules.has_target and rules.scoring == "collect":
        return say("First to {target} wins.", target=target)
    if rules.has_target:
        return say("When someone reaches {target}, the lowest total wins.", target=target)
    if rules.scoring == "collect":
        return say("Most points after {hands} wins.", hands=hands)
    return say("After {hands}, the lowest total wins.", hands=hands)


def _tips(rules: Rules, *, for_points: bool) -> Iterator[str]:
    if rules.wild and not for_points:
        yield say("Steer towards the suit you have most of, and save wilds for when you're stuck.")
    else:
        yield say("Steer towards the suit you have most of.")
    yield say("Notice which suit makes the others draw, and keep going back to it.")
    if traits_of(rules).never_last:
        yield say("Use your special cards early, and keep a plain one to finish on.")
    elif for_points and rules.wild:
        yield say(
            "A wild gets you out of trouble, but costs {wild_value} if you're caught with it. "
            "Dump "
            "it, and your high cards, once someone is down to a card or two.",
            wild_value=rules.wild_value,
        )
    elif for_points:
        yield say("When someone is down to a card or two, dump your highest cards.")
    elif rules.wild:
        yield say("Save a wild for last: it goes on almost anything.")
    else:
        yield say("Keep a mix of suits for the end, so more of your cards fit.")
