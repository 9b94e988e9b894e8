"""The rules in plain words, generated from the options."""

from cogs.screens.card_words import effect_clause, group_words, power_groups, special_cards
from cogs.screens.faces import Faces, a_rank, ranks_word
from cogs.screens.ids import Press
from cogs.screens.parts import BLURPLE, Button, Screen, button, learn_button, lines, row, small
from cogs.screens.privacy import privacy_button
from cogs.screens.rules_text import hands_words, target_words, title
from cogs.screens.words import counted, listed
from engine.rules import MIN_SEATS, Rules, traits_of
from model.saved_rules import checksum
from model.server import NO_SERVER
from model.state import TableView
from model.terms import Terms

LONGEST_STRIP = 12  # cards

_WHERE_TO_PLAY = (
    "Open a table with `/eights start`. `/eights challenge` plays Duel unless you say, where you "
    "draw until a card fits."
)
_CARDS = (
    "A card has a **suit** (spades, hearts, diamonds or clubs), shown by its symbol, and a "
    "**rank**: its number, or J, Q, K or A. The cards that nobody holds are the **draw pile**."
)
_DAILY = (
    "Each deal ends when someone goes out or nobody can play. Your margin is the value of the "
    "expert's cards less that of yours, and the widest total margin tops the board."
)
_DRAWING = {
    "until_playable": "If nothing fits, draw until a card does, and play it.",
    "one": "If nothing fits, draw one card. That ends your turn.",
    "one_may_play": "If nothing fits, draw one card. If it fits you may play it, or keep it.",
}


def how_to_play(
    terms: Terms,
    seats: int | None,
    faces: Faces,
    extra: Button | None = None,
    *,
    daily: bool = False,
    about: str = _WHERE_TO_PLAY,
) -> Screen:
    rules = terms.rules
    strip = special_cards(rules)[:LONGEST_STRIP]
    return Screen(
        f"### How to play: {'the daily' if daily else title(terms)}",
        _CARDS,
        _section("Your turn", [_deal(rules, seats), *_turn(rules)]),
        lines("**Special cards**", f"## {faces.cards(strip)}") if strip else None,
        _section(None, [*_wilds(rules), *_powers(rules)]),
        _section("Winning", [_DAILY, _values(rules)] if daily else _winning(rules, seats)),
        _section("Tips", _tips(rules, for_points=daily or rules.is_scored)),
        small(about),
        row(learn_button()),
        row(extra, privacy_button()),
        accent=BLURPLE,
    ).cut_to_fit()


def rules_of_table(view: TableView, faces: Faces) -> Screen:
    table, daily = view.table, view.table.daily_day is not None
    save = None if daily or table.guild_id == NO_SERVER else save_button(table.id, table.terms)
    return how_to_play(
        table.terms, table.seats_to_deal, faces, save, daily=daily, about=_about(view)
    )


def _about(view: TableView) -> str:
    levels = list(dict.fromkeys(seat.level for seat in view.table.seats if seat.level))
    bot = f"“House” is the bot, playing at level {listed(levels)}." if levels else None
    proof = view.game and (
        f"Fingerprint `{view.game.fingerprint}`: with the game's Record, this code proves that "
        "every shuffle was fixed before the first move."
    )
    return "\n-# ".join(filter(None, [bot, proof]))


def save_button(table_id: int, terms: Terms) -> Button:
    return button("Save these rules…", Press("save", table_id, argument=checksum(terms.rules)))


def _section(heading: str | None, points: list[str]) -> str:
    return lines(heading and f"**{heading}**", *(f"- {point}" for point in points))


def _deal(rules: Rules, seats: int | None) -> str:
    each, packs = rules.cards_dealt(seats or MIN_SEATS + 1), rules.pack_count(seats or MIN_SEATS)
    at_two = rules.cards_dealt(MIN_SEATS)
    dealt = f"{each} cards" + (f" ({at_two} at two seats)" if not seats and at_two != each else "")
    short = {36: " (no 2 to 5)", 32: " (no 2 to 6)"}.get(rules.pack_size, "")
    jokers = f" and {packs * rules.jokers} jokers" if rules.jokers else ""
    pack = f"{'two packs' if packs > 1 else 'a pack'} of {rules.pack_size}{short}{jokers}"
    return f"Everyone gets {dealt} from {pack}."


def _turn(rules: Rules) -> list[str]:
    points = ["Play a card that matches the top card's suit or rank. The others are greyed out."]
    if rules.sets:
        unless = ", unless you have just drawn it" if rules.draw == "one_may_play" else ""
        points.append(f"You may add more cards of its rank{unless}. The last one stays on top.")
    points += [
        _DRAWING[rules.draw],
        f"You {'may draw even when' if rules.free_draw else 'may not draw while'} a card fits.",
    ]
    if rules.last_card:
        points.append(
            "Press **Last card!** before a play that leaves you one card, "
            f"or you draw {counted(rules.last_card, 'card')}."
        )
    points.append("When you can only draw or pass, that is usually done for you.")
    stuck = "pass" if rules.dead_end == "block" else "end the hand as a draw"
    refill = "the discards are reshuffled" if rules.reshuffle else "it is not refilled"
    return [
        *points,
        f"When the draw pile runs out {refill}. With no play and no draw, you {stuck}.",
    ]


def _wilds(rules: Rules) -> list[str]:
    points = []
    if rules.wild:
        which = f"{ranks_word(rules.wild).capitalize()} are wild"
        which = (
            "The rank of your counter is wild for you" if rules.scoring == "countdown" else which
        )
        where = "anything" if rules.wild_on_wild else "anything but another wild"
        then = " and name the next suit" if rules.wild_names else "; it keeps its own suit"
        points.append(f"{which}: play one on {where}{then}.")
        if rules.starter == "dealer_names" and rules.wild_names:
            first = a_rank(rules.wild)
            points.append(f"If the first card turned up is {first}, the dealer names the suit.")
    if rules.jokers:
        unless = ", unless cards are owed" if _has_debts(rules) else ""
        points.append(f"A joker goes on anything, and anything goes on a joker{unless}.")
    return points


def _has_debts(rules: Rules) -> bool:
    return any(effect.draw for effect in power_groups(rules))


def _powers(rules: Rules) -> list[str]:
    groups = power_groups(rules)
    points = [
        f"{group_words(choices).capitalize()}: {effect_clause(effect)}."
        for effect, choices in groups.items()
        if not effect.cancels or (rules.stacking and _has_debts(rules))
    ]
    if _has_debts(rules):
        after = "then take your turn" if rules.play_after_penalty else "which ends your turn"
        debt = f"When a card makes you draw, you owe those cards. Draw them, {after}."
        if rules.stacking:
            is_mixed = rules.mixed_stacking and rules.can_mix_answers
            card = "any card that" if is_mixed else "a card of the same rank that also"
            debt += f" Or answer with {card} makes someone draw: the next player owes the total."
            if any(effect.cancels for effect in groups):
                debt += " Or with a cancelling card" + " of that rank" * (not is_mixed)
                debt += ": then nobody draws."
        points.append(debt)
    if groups:
        points.append("The first card turned up has no power.")
    if rules.sets and groups:
        both = any(one.again for one in groups) and any(one.skips for one in groups)
        but = ", but with another turn nobody is skipped" if both else ""
        points.append(f"When you play several cards, each one's power counts{but}.")
    if traits_of(rules).never_last:
        points.append("You can't finish on a special card. If it is your last, it does not fit.")
    return points


def _values(rules: Rules) -> str:
    wild = [f"{a_rank(rules.wild)} is worth {rules.wild_value}"] if rules.wild else []
    joker = ["a joker 50" if wild else "a joker is worth 50"] if rules.jokers else []
    other = "any other" if rules.wild and rules.wild >= 10 else "a"
    pictures = f"{other} ten or picture {'10' if wild or joker else 'is worth 10'}"
    values = listed(
        [*wild, *joker, pictures, *["an ace 1"] * (rules.wild != 1), "the rest their number"]
    )
    return f"{values[0].upper()}{values[1:]}."


def _winning(rules: Rules, seats: int | None) -> list[str]:
    if rules.scoring == "countdown":
        return [
            "Your counter starts at 8. Each time you empty your hand it drops by one, and you "
            "draw that many new cards.",
            "Empty your hand at counter 1, when aces are wild, and you win.",
        ]
    target, hands = target_words(rules, seats), hands_words(rules, seats)
    aim, blocked = {
        "none": ("The first to play their last card wins.", "wins"),
        "collect": (
            "Play your last card to score all the cards the others hold. "
            + (
                f"First to {target} wins."
                if rules.has_target
                else f"Most points after {hands} wins."
            ),
            "scores the difference from each other hand",
        ),
        "penalty": (
            "When someone plays their last card, the others add up the cards they hold. "
            + (f"Once a total reaches {target}" if rules.has_target else f"After {hands}")
            + ", the lowest total wins.",
            "adds nothing",
        ),
    }[rules.scoring]
    block = f"If nobody can play or draw, the lowest hand {blocked}."
    if rules.dead_end != "block":
        return [aim, _values(rules)] if rules.is_scored else [aim]
    return [aim, _values(rules), block] if rules.is_scored else [aim, f"{block} {_values(rules)}"]


def _tips(rules: Rules, *, for_points: bool) -> list[str]:
    saving = ", and save wilds for when you are stuck" if rules.wild and not for_points else ""
    if traits_of(rules).never_last:
        last = "Play your special cards in time, and keep a plain one to finish on."
    elif for_points and rules.wild:
        last = (
            f"A wild gets you out of trouble, but costs {rules.wild_value} if you are caught with "
            "it. Play it, and your high cards, once someone is down to a card or two."
        )
    elif for_points:
        last = "When someone is down to a card or two, shed the cards that are worth most."
    elif rules.wild:
        last = "Keep a wild for your last card, because it fits on nearly anything."
    else:
        last = "Keep cards of different suits for the end, so that more can fit."
    return [
        f"Steer play to the suit you hold most of{saving}.",
        "Watch which suit makes the others draw, and go back to it.",
        last,
    ]
