"""The expert's advice in words: a hint during a game, and a review after it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from cogs.screens.coach_words import (
    ABOUT_AS_GOOD,
    EXPERT_WOULD,
    LESSONS,
    NEXT_BEST,
    YOU_CHOSE,
    move_sentence,
    reason_sentence,
)
from cogs.screens.faces import TEXT_FACES, Faces
from cogs.screens.names import seat_names
from cogs.screens.parts import BLURPLE, TEXT_LIMIT, Part, Screen, divider, lines, small
from cogs.screens.situation import what_to_follow
from cogs.screens.words import counted
from engine.house.coach_hint import Hint
from engine.house.coach_review import Difference, Review, Verdict
from engine.moves import Play
from engine.view import View
from model.table import Table

# Chances lost one after another can add up to more than there was to lose.
MOST_CHANCE_TOLD = 50

_NO_PLAIN_REASON = "The expert finds that it works out better, though no simple rule says why."
_VERDICTS: Mapping[Verdict, str] = {
    "perfect": "**A perfect match!**",
    "sound": "**Your choices cost you little.**",
    "fair": "**Some of your choices could have been better.**",
    "costly": "**Your choices cost you a lot.**",
}


def hint_line(table: Table, hint: Hint, faces: Faces) -> str:
    advice = f"💡 {move_sentence(EXPERT_WOULD, hint.move, faces)}"
    if hint.other is None:
        return f"{advice} No other move would make a difference."
    other = move_sentence(ABOUT_AS_GOOD if hint.is_close else NEXT_BEST, hint.other, faces)
    if hint.reason:
        why = reason_sentence(hint.reason, hint.other, seat_names(table), faces)
        return lines(f"{advice} {why}", small(other))
    if hint.is_close:
        return f"{advice} {other}"
    return lines(f"{advice} {_NO_PLAIN_REASON}", small(other))


def review_screen(table: Table, review: Review, faces: Faces) -> Screen:
    if not review.choices:
        return Screen("### Review\nYou had no real choice to make in this game.", accent=BLURPLE)
    parts: list[Part | str] = []
    for mistake in review.mistakes:
        parts += [divider(), _mistake(mistake, seat_names(table), faces)]
    screen = Screen(
        lines("### Review", _VERDICTS[review.verdict], _tally(review), *_lessons(review)),
        *parts,
        small("Each move is judged by what you could know then, not by luck. Costs are estimates."),
        accent=BLURPLE,
    )
    if screen.content_length() <= TEXT_LIMIT:
        return screen
    if faces.emojis:
        return review_screen(table, review, TEXT_FACES)
    return review_screen(table, replace(review, mistakes=review.mistakes[:-1]), faces)


def _tally(review: Review) -> str:
    choices = f"**{counted(review.choices, 'real choice')}**"
    matched = f"**{review.matched}** ({review.matched / review.judged:.0%})"
    if review.judged == review.choices:
        tally = f"You had {choices}, and matched the expert in {matched}."
    else:
        tally = (
            f"You had {choices}. The expert went over {review.judged}, spread through the game, "
            f"and you matched it in {matched}."
        )
    # Lucky estimates elsewhere must not make the whole less than the parts shown.
    cost = max(round(review.cost), sum(round(one.cost) for one in review.mistakes))
    if cost < 1:
        return tally
    if review.in_points:
        total = f"In all, your other choices cost you about **{counted(cost, 'point')}**."
    elif cost > MOST_CHANCE_TOLD:
        total = "In all, your other choices cost you **much of your chance of winning**."
    else:
        total = f"Out of 100 games, play like this wins about **{cost} fewer** than the expert."
    return f"{tally} {total}" + ("" if review.mistakes else " No single move stands out.")


def _lessons(review: Review) -> list[str]:
    lessons = []
    if review.missed_calls:
        missed = f"You missed the call {counted(review.missed_calls, 'time')}."
        once = review.missed_calls == 1
        lessons.append(f"🔔 {'You missed the call once.' if once else missed} {LESSONS['calls']}")
    if review.habit:
        why, times = review.habit
        lessons.append(f"💡 {LESSONS[why]} That came up {times} times.")
    return lessons


def _mistake(mistake: Difference, names: Sequence[str], faces: Faces) -> str:
    game, reason = mistake.view, mistake.reason
    why = reason_sentence(reason, mistake.made, names, faces) if reason else _NO_PLAIN_REASON
    better = mistake.better
    if isinstance(better, Play) and not mistake.is_missed_call:
        better = replace(better, call=False)  # or it would read as if they had missed it
    return lines(
        _cost(mistake),
        what_to_follow(game, faces),
        f"You held {faces.cards(game.hand)}",
        small(_the_others(game, names)),
        move_sentence(YOU_CHOSE, mistake.made, faces),
        f"{move_sentence(EXPERT_WOULD, better, faces)} {why}",
    )


def _cost(mistake: Difference) -> str:
    game, cost = mistake.view, round(mistake.cost)
    if cost < 1:
        return "**You missed the call**"
    if game.rules.has_target:
        return f"**In hand {game.hand_number}, this cost you about {counted(cost, 'point')}**"
    best = round(mistake.values[0])
    return f"**This cut your chance of winning from about {best}% to {max(0, best - cost)}%**"


def _the_others(game: View, names: Sequence[str]) -> str:
    """The next seat, and any with fewer cards still. Nine long names would fill a phone."""
    assert game.seat is not None
    in_turn = [(game.seat + game.direction * on) % game.seats for on in range(1, game.seats)]
    seats = dict.fromkeys([in_turn[0], min(in_turn, key=game.counts.__getitem__)])
    held = [f"{names[seat]} had {counted(game.counts[seat], 'card')}." for seat in seats]
    stock = (
        f"The draw pile had {counted(game.stock, 'card')}."
        if game.stock
        else "The draw pile was empty."
    )
    return " ".join([*held, stock])
