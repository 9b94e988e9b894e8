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
    "A card has a **suit** (spades, hearts, diamonds or clubs), shown by its symbol, and a "
    "**rank**: its number, or J, Q, K or A. The undealt cards are the **draw pile**."
)
_DAILY = phrase(
    "Each deal ends when someone goes out or nobody can play. Your margin is the value of the "
    "expert's cards less that of yours, and the widest total margin tops the board."
)
_DRAWING = {
    "until_playable": phrase("If nothing fits, draw until a card does, and play it."),
    "one": phrase("If nothing fits, draw one card. That ends your turn."),
    "one_may_play": phrase(
        "If nothing fits, draw one card. If it fits you may play it, or keep it."
    ),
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
        row(learn_button()),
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
            "Everyone gets {count} card from two packs of {size}.",
            "Everyone gets {count} cards from two packs of {size}.",
            each,
            size=size,
        )
    else:
        yield say_n(
            "Everyone gets {count} card from a pack of {size}.",
            "Everyone gets {count} cards from a pack of {size}.",
            each,
            size=size,
        )
    if not seats and at_two != each:
        yield say("With two players, each gets {number}.", number=at_two)
    if highest_left_out := {36: 5, 32: 6}.get(size):
        yield say("The cards from 2 to {rank} are left out.", rank=highest_left_out)
    if jokers := packs * rules.jokers:
        yield say_n("There is also {count} joker.", "There are also {count} jokers.", jokers)


def _turn(rules: Rules) -> Iterator[str]:
    yield say("Play a card that matches the top card's suit or rank. The others are greyed out.")
    if rules.sets and rules.draw == "one_may_play":
        yield say(
            "You may add more cards of its rank, unless you have just drawn it. The last one "
            "stays on top."
        )
    elif rules.sets:
        yield say("You may add more cards of its rank. The last one stays on top.")
    yield _DRAWING[rules.draw]()
    if rules.free_draw:
        yield say("You may draw even when a card fits.")
    else:
        yield say("You may not draw while a card fits.")
    if rules.last_card:
        yield say_n(
            "Press **Last card!** before a play that leaves you one card, or you draw "
            "{count} card.",
            "Press **Last card!** before a play that leaves you one card, or you draw "
            "{count} cards.",
            rules.last_card,
        )
    yield say("When you can only draw or pass, that is usually done for you.")
    yield sentences(
        say("When the draw pile runs out the discards are reshuffled.")
        if rules.reshuffle
        else say("When the draw pile runs out it is not refilled."),
        say("With no play and no draw, you pass.")
        if rules.dead_end == "block"
        else say("With no play and no draw, the hand ends and nobody wins it."),
    )


def _wilds(rules: Rules) -> Iterator[str]:
    if rules.wild:
        yield sentences(
            say("The rank of your counter is wild for you.")
            if rules.scoring == "countdown"
            else capital(say("{ranks} are wild.", ranks=ranks_word(rules.wild))),
            say("Play one on anything.")
            if rules.wild_on_wild
            else say("Play one on anything but another wild."),
            say("Then name the next suit.") if rules.wild_names else say("It keeps its own suit."),
        )
        if rules.starter == "dealer_names" and rules.wild_names:
            yield say(
                "If the first card turned up is {a_rank}, the dealer names the suit.",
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
        yield say("The first card turned up has no power.")
    if rules.sets and any(one.again for one in groups) and any(one.skips for one in groups):
        yield say(
            "When you play several cards, each one's power counts, but with another turn "
            "nobody is skipped."
        )
    elif rules.sets and groups:
        yield say("When you play several cards, each one's power counts.")
    if traits_of(rules).never_last:
        yield say("You can't finish on a special card. If it is your last, it does not fit.")


def _debts(rules: Rules) -> Iterator[str]:
    yield say("When a card makes you draw, you owe those cards.")
    if rules.play_after_penalty:
        yield say("Draw them, then take your turn.")
    else:
        yield say("Draw them, which ends your turn.")
    if not rules.stacking:
        return
    can_cancel = any(effect.cancels for effect in power_groups(rules))
    if rules.mixed_stacking and rules.can_mix_answers:
        yield say(
            "Or answer with any card that makes someone draw: the next player owes the total."
        )
        if can_cancel:
            yield say("Or with a cancelling card: then nobody draws.")
    else:
        yield say(
            "Or answer with a card of the same rank that also makes someone draw: the next "
            "player owes the total."
        )
        if can_cancel:
            yield say("Or with a cancelling card of that rank: then nobody draws.")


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
        else say("An ace is worth 1, and the rest their number."),
    )


def _winning(rules: Rules, seats: int | None) -> list[str]:
    if rules.scoring == "countdown":
        return [
            say(
                "Your counter starts at 8. Each time you empty your hand it drops by one, and "
                "you draw that many new cards."
            ),
            say("Empty your hand at counter 1, when aces are wild, and you win."),
        ]
    if rules.scoring == "none":
        aim = say("The first to play their last card wins.")
        block = say("If nobody can play or draw, the lowest hand wins.")
        return [aim, sentences(block, _values(rules))] if rules.dead_end == "block" else [aim]
    if rules.scoring == "collect":
        aim = say("Play your last card to score all the cards the others hold.")
        block = say(
            "If nobody can play or draw, the lowest hand scores the difference from each other "
            "hand."
        )
    else:
        aim = say("When someone plays their last card, the others add up the cards they hold.")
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
        return say("Once a total reaches {target}, the lowest total wins.", target=target)
    if rules.scoring == "collect":
        return say("Most points after {hands} wins.", hands=hands)
    return say("After {hands}, the lowest total wins.", hands=hands)


def _tips(rules: Rules, *, for_points: bool) -> Iterator[str]:
    if rules.wild and not for_points:
        yield say("Steer play to the suit you hold most of, and save wilds for when you are stuck.")
    else:
        yield say("Steer play to the suit you hold most of.")
    yield say("Watch which suit makes the others draw, and go back to it.")
    if traits_of(rules).never_last:
        yield say("Play your special cards in time, and keep a plain one to finish on.")
    elif for_points and rules.wild:
        yield say(
            "A wild gets you out of trouble, but costs {wild_value} if you are caught with it. "
            "Play it, and your high cards, once someone is down to a card or two.",
            wild_value=rules.wild_value,
        )
    elif for_points:
        yield say("When someone is down to a card or two, shed the cards that are worth most.")
    elif rules.wild:
        yield say("Keep a wild for your last card, because it fits on nearly anything.")
    else:
        yield say("Keep cards of different suits for the end, so that more can fit.")
