"""A puzzle's private message. Its buttons have the player's key where others have a table."""

from collections.abc import Iterable, Sequence

from discord import ButtonStyle, ui

from cogs.common.i18n import phrase, phrase_as, say, say_n
from cogs.common.ids import ButtonId
from cogs.common.ui.card_words import wild_tag
from cogs.common.ui.faces import CardFaces, card_label, suit_word
from cogs.common.ui.parts import (
    GOLD,
    GREEN,
    GREY,
    Button,
    Part,
    Screen,
    button,
    dotted,
    lines,
    row,
    rows,
    small,
)
from cogs.common.ui.words import sentences, signed
from cogs.play import CARDS_PER_ROW, match_rule, suit_button, top_card
from engine.cards import EIGHT, SUITS, Card
from engine.moves import Move, Play
from engine.puzzles.progress import PuzzleProgress
from engine.puzzles.puzzle import HOUSE, PLAYER, Attempt, Turn

NEXT, AGAIN, BACK = "next", "again", "back"

_RULES = phrase(
    "You must play if you can. If you can't, you draw one card and your turn ends. Eights are wild."
)
_TURNS = {
    (PLAYER, "play"): phrase("You play {card}."),
    (PLAYER, "wild"): phrase("You play {card} and pick {suit}."),
    (PLAYER, "draw"): phrase("You draw {card}."),
    (PLAYER, "pass"): phrase_as("tells a line of play", "You pass."),
    (HOUSE, "play"): phrase("The bot plays {card}."),
    (HOUSE, "wild"): phrase("The bot plays {card} and picks {suit}."),
    (HOUSE, "draw"): phrase("The bot draws {card}."),
    (HOUSE, "pass"): phrase("The bot passes."),
}


def no_puzzle_screen() -> Screen:
    return Screen(say("This puzzle is gone. Get a new one with `/eights puzzle`!"), accent=GREY)


def puzzle_screen(
    progress: PuzzleProgress, attempt: Attempt, faces: CardFaces, naming: Card | None
) -> Screen:
    if attempt.verdict == "solved":
        return _solved(progress, attempt, faces)
    if attempt.verdict == "failed":
        return _failed(progress, attempt, faces)
    may_skip = progress.is_retry and not naming
    return Screen(
        _card_to_follow(progress, attempt, faces),
        lines(
            say("The bot's cards"),
            f"### {faces.cards(attempt.theirs)}",
            say("Draw pile (next card first)")
            if attempt.draw_pile
            else say("The draw pile is empty."),
            f"### {faces.cards(attempt.draw_pile)}" if attempt.draw_pile else None,
            say("Your cards"),
            f"### {faces.cards(attempt.view.hand)}" if naming else None,
            say("**Pick a suit** for your {cards}.", cards=faces.card(naming)) if naming else None,
        ),
        *(_suits(progress, naming, faces) if naming else _hand(progress, attempt, faces)),
        None if naming else lines(_story(attempt.line, faces), small(_RULES(), _stakes(progress))),
        row(_next_button(progress, ButtonStyle.secondary)) if may_skip else None,
        accent=GREEN,
    )


def _card_to_follow(progress: PuzzleProgress, attempt: Attempt, faces: CardFaces) -> Part | str:
    game = attempt.view
    task = (
        say("✅ **That's it!** Keep going until you're out of cards.")
        if attempt.moves
        else say(
            "**Get rid of your cards first!** The bot plays perfectly, and only one move wins."
        )
    )
    words = lines(say("### 🧩 Puzzle {number}", number=progress.number), task, match_rule(game))
    emoji = faces.emojis.get(game.top if game.named is None else game.named)
    if emoji is None:
        return lines(words, f"# {faces.card(game.top)}")
    return ui.Section(words, accessory=ui.Thumbnail(emoji.url, description=top_card(game.top)))


def _hand(progress: PuzzleProgress, attempt: Attempt, faces: CardFaces) -> Iterable[Part | None]:
    buttons = []
    for card in attempt.view.hand:
        emoji, fits = faces.emojis.get(card), card in attempt.view.choices.cards
        label, style = None if emoji else card_label(card), ButtonStyle.primary
        if card.rank == EIGHT:
            label, style = sentences(label, wild_tag()), ButtonStyle.success
        style = style if fits else ButtonStyle.secondary
        buttons.append(button(label, _press(progress, card), style, emoji, disabled=not fits))
    return rows(buttons, CARDS_PER_ROW)


def _suits(progress: PuzzleProgress, wild: Card, faces: CardFaces) -> Iterable[Part | None]:
    buttons = [suit_button(suit, None, _press(progress, Play(wild, suit)), faces) for suit in SUITS]
    return rows([*buttons, button(say("Back"), _press(progress, BACK))], 2)


def _solved(progress: PuzzleProgress, attempt: Attempt, faces: CardFaces) -> Screen:
    return Screen(
        lines(
            say("### 🎉 Puzzle {number} solved!", number=progress.number),
            _story(attempt.line, faces),
            say("You're out of cards. You win!"),
        ),
        _outcome(progress),
        row(_next_button(progress)),
        accent=GOLD,
    )


def _failed(progress: PuzzleProgress, attempt: Attempt, faces: CardFaces) -> Screen:
    game, pile = attempt.view, faces.cards(attempt.draw_pile)
    return Screen(
        lines(
            say("### ❌ Not quite!"),
            say("The top card was {card}.", card=faces.card(game.top))
            if game.named is None
            else say("The suit to match was {suit}.", suit=faces.suit(game.named)),
            say("You had {cards}", cards=faces.cards(game.hand)),
            say("The bot had {cards}", cards=faces.cards(attempt.theirs)),
            say("The draw pile was {pile}", pile=pile) if pile else say("The draw pile was empty."),
        ),
        ui.Separator(),
        lines(
            say("**After your move, even perfect play goes like this:**"),
            _story(attempt.line, faces),
            say("**Nobody can play, so you're stuck with your cards.**")
            if attempt.is_blocked
            else say("**The bot runs out of cards first.**"),
        ),
        ui.Separator(),
        lines(_answer(attempt.better, faces), _outcome(progress)),
        row(button(say("Try again"), _press(progress, AGAIN)), _next_button(progress)),
        accent=GREY,
    )


def _answer(move: Move | None, faces: CardFaces) -> str:
    """Behind a spoiler, for those who want to try again."""
    assert isinstance(move, Play)
    if move.suit is None:
        return say("Tap for the answer: ||Play {card}.||", card=faces.card(move.card))
    return say(
        "Tap for the answer: ||Play {card} and pick {suit}.||",
        card=faces.card(move.card),
        suit=suit_word(move.suit),
    )


def _story(line: Sequence[Turn], faces: CardFaces) -> str:
    """A line of text for each turn of the player's, with the answer to it."""
    said = [_sentence(turn, faces) for turn in line]
    return lines(*(" ".join(said[first : first + 2]) for first in range(0, len(said), 2)))


def _sentence(turn: Turn, faces: CardFaces) -> str:
    seat, move, drawn = turn
    if drawn:
        return _TURNS[seat, "draw"](card=faces.card(drawn))
    if not isinstance(move, Play):
        return _TURNS[seat, "pass"]()
    if move.suit is None:
        return _TURNS[seat, "play"](card=faces.card(move.card))
    return _TURNS[seat, "wild"](card=faces.card(move.card), suit=suit_word(move.suit))


def _stakes(progress: PuzzleProgress) -> str:
    return dotted(
        say_n("Win in {count} turn", "Win in {count} turns", progress.puzzle.depth),
        say("Retries are unrated")
        if progress.is_retry
        else say("Your rating: {rating}", rating=progress.rating),
    )


def _outcome(progress: PuzzleProgress) -> str:
    rating, change = progress.rating, signed(progress.change or 0)
    solved, tried = progress.solved, progress.tried
    return lines(
        say("Only your first try counts. Your puzzle rating: **{rating}**", rating=rating)
        if progress.is_retry
        else say("Your puzzle rating: **{rating}** ({change})", rating=rating, change=change),
        small(say("Solved on the first try: {solved} of {tried}", solved=solved, tried=tried)),
    )


def _next_button(progress: PuzzleProgress, style: ButtonStyle = ButtonStyle.primary) -> Button:
    return button(say("Next puzzle"), _press(progress, NEXT), style)


def _press(progress: PuzzleProgress, what: Card | Move | str) -> ButtonId:
    return ButtonId("puzzle", progress.key, progress.step, str(what))
