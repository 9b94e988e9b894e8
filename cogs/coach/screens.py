"""The expert's advice in words: a hint during a game, and a review after it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from discord import ui

from cogs.coach.words import (
    ABOUT_AS_GOOD,
    EXPERT_WOULD,
    LESSONS,
    NEXT_BEST,
    YOU_CHOSE,
    both_save_sentence,
    move_sentence,
    reason_sentence,
)
from cogs.common.i18n import Phrase, phrase, say, say_n
from cogs.common.ui.faces import TEXT_FACES, CardFaces
from cogs.common.ui.names import seat_names
from cogs.common.ui.parts import BLURPLE, TEXT_LIMIT, Part, Screen, lines, small
from cogs.common.ui.words import percent, sentences
from cogs.play import top_card_and_rule
from engine.coach.hint import Hint
from engine.coach.review import Difference, Review, Verdict
from engine.moves import Play
from engine.table.table import Table
from engine.view import View

# In percent. Above this no figure is given, as the costs of several moves can add up past 100.
MOST_CHANCE_TOLD = 50

_NO_PLAIN_REASON = phrase(
    "The expert thinks it works out better, but there's no simple rule for why."
)
_VERDICTS: Mapping[Verdict, Phrase] = {
    "perfect": phrase("**A perfect match!**"),
    "sound": phrase("**Nicely played! You gave away very little.**"),
    "fair": phrase("**Not bad, but a few moves could have been better.**"),
    "costly": phrase("**A few moves really cost you.**"),
}


def hint_line(table: Table, hint: Hint, faces: CardFaces) -> str:
    advice = f"💡 {move_sentence(EXPERT_WOULD, hint.move, faces)}"
    if hint.other is None:
        return sentences(advice, say("No other move would make a difference."))
    other = move_sentence(ABOUT_AS_GOOD if hint.is_close else NEXT_BEST, hint.other, faces)
    if hint.wild_saved:
        other = sentences(other, both_save_sentence(hint.wild_saved, faces))
    if hint.reason:
        why = reason_sentence(hint.reason, hint.other, seat_names(table), faces)
        return lines(f"{advice} {why}", small(other))
    if hint.is_close:
        return f"{advice} {other}"
    return lines(f"{advice} {_NO_PLAIN_REASON()}", small(other))


def review_screen(table: Table, review: Review, faces: CardFaces) -> Screen:
    if not review.choices:
        no_choice = say("You never had a real choice in this game.")
        return Screen(lines(say("### Review"), no_choice), accent=BLURPLE)
    parts: list[Part | str] = []
    for mistake in review.mistakes:
        parts += [ui.Separator(), _mistake(mistake, seat_names(table), faces)]
    head = lines(say("### Review"), _VERDICTS[review.verdict](), _tally(review), *_lessons(review))
    note = say(
        "Each move is judged by what you knew at the time, not by luck. Costs are estimates."
    )
    screen = Screen(head, *parts, small(note), accent=BLURPLE)
    if screen.content_length() <= TEXT_LIMIT:
        return screen
    if faces.emojis:
        return review_screen(table, review, TEXT_FACES)
    return review_screen(table, replace(review, mistakes=review.mistakes[:-1]), faces)


def _tally(review: Review) -> str:
    count, matched, share = review.choices, review.matched, percent(review.matched / review.judged)
    if review.judged == count:
        tally = say_n(
            "You had **{count} real choice**, and matched the expert in **{matched}** ({share}).",
            "You had **{count} real choices**, and matched the expert in **{matched}** ({share}).",
            count,
            matched=matched,
            share=share,
        )
    else:
        tally = sentences(
            say_n("You had **{count} real choice**.", "You had **{count} real choices**.", count),
            say(
                "The expert checked {judged} of them, from all through the game. You matched it "
                "in "
                "**{matched}** ({share}).",
                judged=review.judged,
                matched=matched,
                share=share,
            ),
        )
    # Lucky estimates elsewhere must not make the whole less than the parts shown.
    cost = max(round(review.cost), sum(round(one.cost) for one in review.mistakes))
    if cost < 1:
        return tally
    if review.in_points:
        total = say_n(
            "In all, your other choices cost you about **{count} point**.",
            "In all, your other choices cost you about **{count} points**.",
            cost,
        )
    elif cost > MOST_CHANCE_TOLD:
        total = say("In all, your other choices cost you **a big part of your chance to win**.")
    else:
        total = say(
            "Playing like this, you'd win about **{number} fewer** games in 100 than the expert.",
            number=cost,
        )
    return sentences(tally, total, None if review.mistakes else say("No single move stands out."))


def _lessons(review: Review) -> Iterator[str]:
    if calls := review.missed_calls:
        missed = (
            say("You forgot “Last card!” once.")
            if calls == 1
            else say_n(
                "You forgot “Last card!” {count} time.",
                "You forgot “Last card!” {count} times.",
                calls,
            )
        )
        yield sentences("🔔", missed, LESSONS["calls"]())
    if review.habit:
        why, times = review.habit
        how_often = say_n("That came up {count} time.", "That came up {count} times.", times)
        yield sentences("💡", LESSONS[why](), how_often)


def _mistake(mistake: Difference, names: Sequence[str], faces: CardFaces) -> str:
    game, reason = mistake.view, mistake.reason
    why = reason_sentence(reason, mistake.made, names, faces) if reason else _NO_PLAIN_REASON()
    better = mistake.better
    if isinstance(better, Play) and not mistake.is_missed_call:
        uncalled = replace(better, call=False)  # or it would read as if they had missed the call
        better = better if uncalled == mistake.made else uncalled
    return lines(
        _cost(mistake),
        top_card_and_rule(game, faces),
        say("You held {cards}", cards=faces.cards(game.hand)),
        small(_the_others(game, names)),
        move_sentence(YOU_CHOSE, mistake.made, faces),
        sentences(move_sentence(EXPERT_WOULD, better, faces), why),
    )


def _cost(mistake: Difference) -> str:
    game, cost = mistake.view, round(mistake.cost)
    if cost < 1:
        return say("**You forgot “Last card!”**")
    if game.rules.has_target:
        return say_n(
            "**In hand {hand}, this cost you about {count} point**",
            "**In hand {hand}, this cost you about {count} points**",
            cost,
            hand=game.hand_number,
        )
    best = round(mistake.values[0])
    return say(
        "**This cut your chance of winning from about {before} to {after}**",
        before=percent(best / 100),
        after=percent(max(0, best - cost) / 100),
    )


def _the_others(game: View, names: Sequence[str]) -> str:
    """The next seat, and the opponent and partner nearest to out. Nine names would fill a phone."""
    assert game.seat is not None
    in_turn = [(game.seat + game.direction * on) % game.seats for on in range(1, game.seats)]
    fewest_first = sorted(in_turn, key=game.counts.__getitem__)
    side_of, said = game.rules.side_of, []
    partners = [seat for seat in fewest_first if side_of(seat) == side_of(game.seat)]
    opponents = [seat for seat in fewest_first if seat not in partners]
    for seat in dict.fromkeys([in_turn[0], opponents[0]]):
        name, held = names[seat], game.counts[seat]
        said.append(say_n("{name} had {count} card.", "{name} had {count} cards.", held, name=name))
    for seat in partners[:1]:
        said.append(
            say_n(
                "Your partner {name} had {count} card.",
                "Your partner {name} had {count} cards.",
                game.counts[seat],
                name=names[seat],
            )
        )
    said.append(
        say_n("The draw pile had {count} card.", "The draw pile had {count} cards.", game.stock)
        if game.stock
        else say("The draw pile was empty.")
    )
    return " ".join(said)
