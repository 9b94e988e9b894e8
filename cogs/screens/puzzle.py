"""A puzzle's private message. Its buttons have the player's key where others have a table."""

from collections.abc import Iterable, Sequence

from discord import ButtonStyle, ui

from cogs.screens.choosing import CARDS_PER_ROW
from cogs.screens.faces import Faces, card_label, card_name, suit_symbol, suit_word
from cogs.screens.ids import Press
from cogs.screens.parts import (
    GOLD,
    GREEN,
    GREY,
    Button,
    Part,
    Screen,
    button,
    divider,
    lines,
    row,
    rows,
    small,
)
from cogs.screens.situation import what_goes_on_it
from cogs.screens.words import signed
from engine.cards import EIGHT, SUITS, Card
from engine.moves import Move, Play
from engine.puzzle import HOUSE, PLAYER, Board, Turn
from model.puzzles import Puzzler

NEXT, AGAIN, BACK = "next", "again", "back"

_RULES = (
    "Play if you can. If you can't, you draw one card and your turn ends. "
    "An eight goes on anything and names a suit."
)
_TURNS = {
    (PLAYER, "play"): "You play {card}.",
    (PLAYER, "wild"): "You play {card} and name {suit}.",
    (PLAYER, "draw"): "You must draw {card}.",
    (PLAYER, "pass"): "You must pass.",
    (HOUSE, "play"): "The bot plays {card}.",
    (HOUSE, "wild"): "The bot plays {card} and names {suit}.",
    (HOUSE, "draw"): "The bot draws {card}.",
    (HOUSE, "pass"): "The bot passes.",
}


def no_puzzle_screen() -> Screen:
    return Screen("This puzzle is gone. Use `/eights puzzle` for a new one.", accent=GREY)


def puzzle_screen(puzzler: Puzzler, board: Board, faces: Faces, naming: Card | None) -> Screen:
    if board.verdict == "solved":
        return _solved(puzzler, board, faces)
    if board.verdict == "failed":
        return _failed(puzzler, board, faces)
    may_skip = puzzler.is_retry and not naming
    return Screen(
        _card_to_follow(puzzler, board, faces),
        lines(
            "The bot's cards",
            f"### {faces.cards(board.theirs)}",
            "The draw pile, next card first" if board.draw_pile else "The draw pile is empty.",
            f"### {faces.cards(board.draw_pile)}" if board.draw_pile else None,
            "Your cards",
            f"### {faces.cards(board.view.hand)}" if naming else None,
            f"**Name the suit** that must follow your {faces.card(naming)}." if naming else None,
        ),
        *(_suits(puzzler, naming, faces) if naming else _hand(puzzler, board, faces)),
        None if naming else lines(_told(board.line, faces), small(_RULES, _stakes(puzzler))),
        row(_next_button(puzzler, ButtonStyle.secondary)) if may_skip else None,
        accent=GREEN,
    )


def _card_to_follow(puzzler: Puzzler, board: Board, faces: Faces) -> Part | str:
    game = board.view
    task = (
        "✅ **You can still win.** Keep going until your last card."
        if board.moves
        else "**Run out of cards first.** Only one move wins against best play."
    )
    words = lines(f"### 🧩 Puzzle {puzzler.number}", task, what_goes_on_it(game))
    emoji = faces.emojis.get(game.top if game.named is None else game.named)
    if emoji is None:
        return lines(words, f"# {faces.card(game.top)}")
    alt_text = f"The top card is the {card_name(game.top)}."
    return ui.Section(words, accessory=ui.Thumbnail(emoji.url, description=alt_text))


def _hand(puzzler: Puzzler, board: Board, faces: Faces) -> Iterable[Part | None]:
    buttons = []
    for card in board.view.hand:
        emoji, fits = faces.emojis.get(card), card in board.view.choices.cards
        label, style = None if emoji else card_label(card), ButtonStyle.primary
        if card.rank == EIGHT:
            label, style = "wild" if emoji else f"{label} wild", ButtonStyle.success
        one = button(label, _press(puzzler, card), style if fits else ButtonStyle.secondary, emoji)
        one.disabled = not fits
        buttons.append(one)
    return rows(buttons, CARDS_PER_ROW)


def _suits(puzzler: Puzzler, wild: Card, faces: Faces) -> Iterable[Part | None]:
    buttons = []
    for suit in SUITS:
        emoji, name = faces.emojis.get(suit), suit_word(suit).capitalize()
        label = name if emoji else f"{suit_symbol(suit)} {name}"
        buttons.append(button(label, _press(puzzler, Play(wild, suit)), ButtonStyle.primary, emoji))
    return rows([*buttons, button("Back", _press(puzzler, BACK))], 2)


def _solved(puzzler: Puzzler, board: Board, faces: Faces) -> Screen:
    return Screen(
        lines(
            f"### 🎉 Puzzle {puzzler.number} is solved!",
            _told(board.line, faces),
            "You ran out of cards first.",
        ),
        _outcome(puzzler),
        row(_next_button(puzzler)),
        accent=GOLD,
    )


def _failed(puzzler: Puzzler, board: Board, faces: Faces) -> Screen:
    game, pile = board.view, faces.cards(board.draw_pile)
    return Screen(
        lines(
            "### ❌ That move doesn't win",
            f"The top card was {faces.card(game.top)}."
            if game.named is None
            else f"The suit to follow was {faces.suit(game.named)}.",
            f"You held {faces.cards(game.hand)}.",
            f"The bot held {faces.cards(board.theirs)}.",
            f"The draw pile was {pile}." if pile else "The draw pile was empty.",
        ),
        divider(),
        lines(
            "**Your move, and then best play:**",
            _told(board.line, faces),
            "**Nobody can play, so you never run out of cards.**"
            if board.is_blocked
            else "**The bot runs out of cards first.**",
        ),
        divider(),
        lines(_answer(board.better, faces), _outcome(puzzler)),
        row(button("Try again", _press(puzzler, AGAIN)), _next_button(puzzler)),
        accent=GREY,
    )


def _answer(move: Move | None, faces: Faces) -> str:
    """Behind a spoiler, for those who want to try again."""
    assert isinstance(move, Play)
    if move.suit is None:
        return f"Tap to see what wins: ||Play {faces.card(move.card)}.||"
    return (
        f"Tap to see what wins: ||Play {faces.card(move.card)} and name {suit_word(move.suit)}.||"
    )


def _told(line: Sequence[Turn], faces: Faces) -> str:
    """A line of text for each turn of the player's, with the answer to it."""
    said = [_sentence(turn, faces) for turn in line]
    return lines(*(" ".join(said[first : first + 2]) for first in range(0, len(said), 2)))


def _sentence(turn: Turn, faces: Faces) -> str:
    seat, move, drawn = turn
    if drawn:
        return _TURNS[seat, "draw"].format(card=faces.card(drawn))
    if not isinstance(move, Play):
        return _TURNS[seat, "pass"]
    if move.suit is None:
        return _TURNS[seat, "play"].format(card=faces.card(move.card))
    return _TURNS[seat, "wild"].format(card=faces.card(move.card), suit=suit_word(move.suit))


def _stakes(puzzler: Puzzler) -> str:
    depth, rating = puzzler.puzzle.depth, puzzler.rating
    if puzzler.is_retry:
        return f"A win in {depth} turns · This try is not rated"
    return f"A win in {depth} turns · Your rating: {rating}"


def _outcome(puzzler: Puzzler) -> str:
    rating = puzzler.rating
    return lines(
        f"Only the first try counts. Your puzzle rating: **{rating}**"
        if puzzler.is_retry
        else f"Your puzzle rating: **{rating}** ({signed(puzzler.change or 0)})",
        small(f"Solved at the first try: {puzzler.solved} of {puzzler.tried}"),
    )


def _next_button(puzzler: Puzzler, style: ButtonStyle = ButtonStyle.primary) -> Button:
    return button("Next puzzle", _press(puzzler, NEXT), style)


def _press(puzzler: Puzzler, what: Card | Move | str) -> Press:
    return Press("puzzle", puzzler.key, puzzler.step, str(what))
