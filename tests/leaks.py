"""Checks each message as the bot writes it against the game that the database holds."""

import json
import re
import sqlite3

import regex
from simcord.components import walk_components

from cogs.common.i18n import languages
from cogs.common.ids import parse_button_id
from cogs.common.ui.faces import EMOJI_NAMES, TWO_COLOUR_NAMES, card_name
from engine.cards import FACES, JOKER, parse_card
from engine.events import Played
from engine.game import new_game
from engine.moves import parse_move
from engine.rules import Rules

DM = 1  # a type of channel
RANK = "(10|[2-9AJQK])"
CARD_IN_TEXT = re.compile(f"{RANK}([♠♥♦♣])")
CARD_IN_CODE = re.compile(rf"[:_+]{RANK}([SHDC])(?![A-Za-z])")
A_JOKER = re.compile(r"[:_+]JK(?![A-Za-z])|`Joker`|\"label\": \"Joker")
LETTERS = dict(zip("♠♥♦♣", "SHDC", strict=True))
MOVE_VERBS = ("play", "suit", "draw", "pass", "add", "lay", "group")
SAMPLE_EIGHTS = {parse_card(f"8{suit}") for suit in "SHDC"}


def is_in_words(card, text):
    """In Italian, the three's name holds the king's."""
    name = card_name(card)
    return name in text and regex.search(
        rf"(?<![\p{{Latin}}\p{{Cyrillic}}]){regex.escape(name)}", text
    )


def cards_named(message):
    text = json.dumps([message.content, message.components], ensure_ascii=False)
    found = CARD_IN_TEXT.findall(text) + CARD_IN_CODE.findall(text)
    parts = list(walk_components(message.components))
    pictures = [
        *(x for x in parts if x["type"] == 11),
        *(y for x in parts for y in x.get("items", [])),
    ]
    alt_text = " ".join(picture.get("description") or "" for picture in pictures)
    in_words = {
        card
        for card in FACES
        for name in {EMOJI_NAMES[card], TWO_COLOUR_NAMES.get(card, EMOJI_NAMES[card])}
        if f":{name}:" in text or f'"{name}"' in text or is_in_words(card, alt_text)
    }
    jokers = {JOKER} if A_JOKER.search(text) else set()
    return {parse_card(rank + LETTERS.get(suit, suit)) for rank, suit in found} | jokers | in_words


def review_headings():
    return [one.catalogue.gettext("### Review") for one in languages().values()]


def presses(message):
    ids = (part.get("custom_id") for part in walk_components(message.components))
    return [parse_button_id(custom_id) for custom_id in ids if custom_id]


def table_press(message):
    """Its first button that names a table and a step. On a result, others may come before."""
    others = "mine", "ranks", "search", "avoid"
    return next((one for one in presses(message) if one.verb not in others), None)


class LeakWatch:
    def __init__(self, backend, database_path):
        self.faults = []
        self.checked = 0
        self._database = sqlite3.connect(database_path)
        self._backend = backend
        self._games = {}
        for name in ("commit_message", "edit_message"):
            setattr(backend, name, self._watching(getattr(backend, name)))

    def close(self):
        self._database.close()

    def _watching(self, write):
        def watched(*args, **kwargs):
            message = write(*args, **kwargs)
            self.check(message)
            return message

        return watched

    def game_at(self, table_id, step):
        """The game after `step` moves, or None if it is undealt or that many are not committed."""
        games = self._games.get(table_id)
        if games is None:
            [(rules, seed, seats)] = self._query(
                "SELECT rules, seed, (SELECT COUNT(*) FROM seats WHERE table_id = id) "
                "FROM tables WHERE id = ?",
                table_id,
            )
            if seed is None:
                return None
            first = new_game(Rules().changed(json.loads(rules)), seats, seed)
            games = self._games[table_id] = [first]
        for seat, move in self._query(
            "SELECT seat, move FROM moves WHERE table_id = ? AND step >= ? ORDER BY step",
            table_id,
            len(games) - 1,
        ):
            games.append(games[-1].apply(seat, parse_move(move)))
        return games[step] if step < len(games) else None

    def start_from(self, table_id, game):
        self._games[table_id] = [game] * (game.step + 1)

    def _query(self, sql, *parameters):
        return self._database.execute(sql, parameters).fetchall()

    def check(self, message):
        named, buttons = cards_named(message), presses(message)
        channel = self._backend.get_channel(message.channel_id)
        is_the_bots_dm = channel.type == DM and len(channel.recipient_ids) == 1
        is_private = message.is_ephemeral or is_the_bots_dm
        if not is_private and any(press.verb in (*MOVE_VERBS, "call") for press in buttons):
            self.faults.append(f"a public message has move buttons: {buttons}")
        if any(press.verb == "puzzle" for press in buttons):  # about no table, and all face up
            if not is_private:
                self.faults.append(f"a puzzle is public: {buttons}")
            return
        if is_private and any(press.verb == "prefer" for press in buttons):
            named -= SAMPLE_EIGHTS
        # A review shows its reader's past hands, and has tests of its own. The others know no game.
        about_no_hand = any(press.verb in ("privacy", "set", "options") for press in buttons) or (
            any(heading in str(message.components) for heading in review_headings())
        )
        if not named or (is_private and about_no_hand):
            return
        shown = table_press(message)
        game = shown and shown.id and self.game_at(shown.id, shown.step)
        if not game:
            self.faults.append(f"{named} shown for no committed state: {buttons}")
            return
        deal = game.deal
        known = {deal.starter, *(event.card for event in deal.log if isinstance(event, Played))}
        if game.results:
            last = game.results[-1]
            known.update(*last.hands, [last.top])
            known.update(event.card for event in last.log if isinstance(event, Played))
        if is_private:
            for (seat,) in self._query(
                "SELECT seat FROM seats JOIN players ON key = COALESCE(sitter_key, player_key) "
                "WHERE table_id = ? AND user_id = ?",
                shown.id,
                int(message.interaction_metadata["user"]["id"]),
            ):
                known.update(deal.hands[seat], deal.draws[seat])
        self.checked += 1
        if named - known:
            self.faults.append(f"{named - known} leaked at {shown}")
