"""Each refusal as one sentence that says what to do instead."""

from collections.abc import Mapping

from cogs.screens.card_words import PRESET_TITLES
from cogs.screens.faces import ranks_word
from cogs.screens.names import escaped
from cogs.screens.words import counted, from_now, listed
from engine.cards import RANK_NAMES
from model.refusals import Reason, Refusal

APOLOGY = "Sorry, something went wrong on my side; try again, or press My hand to see the game."
MESSAGE_GONE = "That message has been replaced; `/eights hand` shows the game as it is now."
NOT_SAVED = "I can't use my saved games just now, so nothing changed; try again in a moment."

SENTENCES: Mapping[Reason, str] = {
    "needs_a_server": "That needs a server; here you can play the house with `/eights challenge`.",
    "no_bot_user": (
        "Only my commands were added to this server, not the bot that runs the tables; "
        "someone with Manage Server can [add it here](<{link}>)."
    ),
    "lacks_permissions": (
        "I can't run a table here without {names}; ask an admin, or try elsewhere."
    ),
    "not_in_the_thread": (
        "I can't post in this private thread until I am in it; "
        "mention <@{bot_id}> here to add me, then try again."
    ),
    "thread_locked": "I can't post in a locked thread; have it unlocked, or try elsewhere.",
    "needs_manage_server": "That takes Manage Server; a lobby's host can change its own rules.",
    "needs_manage_messages": (
        "Ending a game with other people in it takes Manage Messages; "
        "a player can give up their own seat with `/eights leave`."
    ),
    "too_fast": "You have asked for that too often; try again in {seconds}.",
    "unknown_button": "I don't know this table or button; start afresh with `/eights start`.",
    "barred": "A moderator has barred you from playing on this server; ask them to lift that.",
    "wrong_channel": "This server keeps its games to {channel_ids}; try again there.",
    "no_such_zone": "I don't know that time zone; type a big city in it, such as Chicago.",
    "zone_mistyped": "I don't know that time zone; did you mean **{near}**?",
    "no_such_choice": "There is no such choice; pick one from the list.",
    "no_target": "These rules aren't played to a score; leave `target` empty.",
    "too_many_seats": "{preset} has only {most} seats, so there is no room for {seats}.",
    "countdown_needs_reshuffle": "Countdown needs reshuffling, or the cards would soon run out.",
    "countdown_needs_packs": "Countdown needs two packs at more than four seats.",
    "countdown_is_fixed": "Countdown needs {option}; or start from Countdown, on the Game page.",
    "two_powers": "The {rank} can't have two powers.",
    "power_on_the_wild": "The {rank} are wild; give them a power from the Powers page.",
    "wild_not_in_pack": (
        "The {rank} would be wild but not in the pack; choose another wild or a bigger pack."
    ),
    "power_not_in_pack": (
        "The {rank} have a power but would not be in the pack; take their power away first."
    ),
    "stock_too_small": (
        "Dealing {each} cards to {seats} seats would leave under {least} to draw from; "
        "deal fewer, or use more cards."
    ),
    "no_such_rules": "This server has no rules called **{name}**; pick some from the list.",
    "rules_mistyped": "This server has no rules called **{name}**; did you mean **{near}**?",
    "rules_need_a_name": "That name shows as nothing; save them again with another.",
    "rules_name_is_a_preset": "**{name}** is one of my own games; choose another name.",
    "rules_name_taken": "Someone else has saved rules as **{name}**; save yours with another name.",
    "rules_changed": "The rules have changed since you saw them; open them again to save them.",
    "most_saved_rules": (
        "This server has {most} saved rules, which is the most; "
        "their author or a moderator can delete some from `/eights rules`."
    ),
    "rules_gone": "Those rules have been deleted or replaced; `/eights rules` shows the others.",
    "not_your_rules": "Only their author or a moderator can delete saved rules.",
    "form_too_late": "I was too slow to open the form; press the button again.",
    "seated_here": (
        "You already have a seat in this channel; "
        "open it with `/eights hand`, or give it up with `/eights leave`."
    ),
    "seated_against_the_house": (
        "You already have a game against the house; finish or resign it first."
    ),
    "most_seats": (
        "You are at {most} tables, which is the most; "
        "finish or leave one first, and `/eights games` lists them."
    ),
    "most_tables": (
        "This server has {most:,} games open, which is the most; try again when one ends."
    ),
    "challenges_self": "You can't challenge yourself; leave `opponent` empty to play the house.",
    "challenges_a_bot": "Other bots can't play; leave `opponent` empty to play the house.",
    "level_for_a_person": "Only the house has a level; leave `level` or `opponent` empty.",
    "practice_is_solo": "Practice is against the house; leave `practice` or `opponent` empty.",
    "opponent_is_seated": "They are at a table in this channel; try again when they finish.",
    "opponent_cannot_play": "They can't play on this server; challenge someone else.",
    "challenge_is_open": "You have already challenged them, in <#{channel_id}>; wait for that.",
    "challenged_lately": (
        "Your last challenge to them led to no game; you can ask again {until}, "
        "and they can challenge you at any time."
    ),
    "only_the_house_here": "That needs a server; leave `opponent` empty to play the house.",
    "already_started": "This game has already started; open another table with `/eights start`.",
    "only_the_host": "Only the host can change the rules and the seats; ask them to.",
    "host_starts_first": "Only the host can start yet; anyone seated can {until}.",
    "join_first": "Only someone seated can start the game; press Join first.",
    "not_in_the_lobby": "You aren't seated at this table; press Join to take a seat.",
    "needs_two": "A game needs two players; wait for someone to join, or add a house bot.",
    "seat_changed": "That seat has changed since; choose again.",
    "accepts_own_challenge": (
        "Only your opponent can accept; press Decline to withdraw the challenge."
    ),
    "challenge_accepted": (
        "This challenge has been accepted; make your own with `/eights challenge`."
    ),
    "not_challenged": "This challenge is for someone else; make your own with `/eights challenge`.",
    "table_over": "This table has ended; start another with `/eights start`.",
    "table_changed": "That table has changed since; give the command again.",
    "game_has_started": "The game has started; use `/eights leave` to give up your seat.",
    "no_seat": (
        "You have no seat at this table; open your own with `/eights start`, "
        "or play the house with `/eights challenge`."
    ),
    "no_seat_here": "You have no seat in this channel; `/eights games` lists your games.",
    "no_game": (
        "You aren't in a game; open a table with `/eights start`, "
        "play the house with `/eights challenge`, or go to today's `/eights daily`."
    ),
    "no_table_here": "There is no table in this channel; open one with `/eights start`.",
    "may_not_end": "You can't end this table; use `/eights leave` to give up your seat.",
    "no_hints": "Hints are for practice games; try `/eights challenge practice:True`.",
    "kept_out": "You were removed from this table; open your own with `/eights start`.",
    "has_held_cards": "You have seen cards in this game, so you can't sit in; wait for the next.",
    "solo_is_closed": "This game is closed to sitting in; play your own with `/eights challenge`.",
    "tournament_is_closed": "This is a tournament's table; press Enter on its message to join.",
    "most_waiting": "Many people are waiting already; open another table with `/eights start`.",
    "only_the_host_closes": "Only the host can open or close the table; ask them to.",
    "no_clock": "This game has no clock, so just come back to it when you like.",
    "too_few_to_remove": "It takes at least two other players who were dealt in; ask a moderator.",
    "needs_a_moderator": "That takes Manage Messages or Manage Server, on the whole server.",
    "bots_need_no_moderating": "Bots don't play here; name a person, or leave `player` empty.",
    "tournament_over": "This tournament is over; press Again on it, or use `/eights tournament`.",
    "tournament_is_full": "This tournament is full, with {most} people; wait for the next.",
    "tournament_is_ending": "Its last round has begun; press Again when it is over.",
    "tournament_has_begun": "This tournament has begun; press Enter to join the next round.",
    "tournament_has_no_rematch": "A tournament's game has no rematch; wait for the next round.",
    "most_tournaments": "This server has {most} tournaments open, which is the most; enter one.",
    "organises_too_many": "You have {most} tournaments open; let one finish, or `/eights end` it.",
    "only_the_organiser": "Only the organiser or a moderator can begin it; ask them to.",
    "too_few_entrants": "A tournament needs {least} people; wait for more to press Enter.",
    "not_entered": "You aren't in this tournament; press Enter on its message to join.",
    "put_out_of_the_tournament": "A moderator has removed you from this tournament.",
    "may_not_end_the_tournament": "Only a moderator can end it now; press Withdraw to drop out.",
    "only_your_own_here": "Another person's record needs a server; leave `player` empty.",
    "not_over": "That opens when the game is over; press My hand to play on.",
    "not_a_player": "Only its players can do that; play a game with `/eights challenge`.",
    "no_cards": "There are no cards to look back on at this table.",
    "review_under_way": "Your review is on its way; give it a few seconds.",
    "bots_have_no_record": (
        "Bots have no record; `/eights leaderboard house` shows who beats the house."
    ),
    "daily_has_no_hints": "The daily has no hints; its Review opens when the day is over.",
    "daily_has_no_rematch": "The daily has one try; `/eights challenge` deals another game.",
    "daily_needs_no_leaving": (
        "There is no need to leave the daily; `/eights daily` resumes it today."
    ),
    "daily_tried": "You have had today's try; there are new deals {until}.",
    "daily_closed": "No deal is open for you; try again, or wait for new deals {until}.",
    "day_not_over": "That opens when the day is over, {until}.",
    "no_run": "You have no run to show; `/eights daily` has today's deals.",
    "run_unfinished": "Only a finished run can be shared; play on with `/eights daily`.",
}
_FIXED_IN_COUNTDOWN = {
    "pack_size": "the full pack of 52",
    "hand_size": "“The usual deal”",
    "wild": "wild eights",
    "finish_on_power": "“May finish on any card”",
}


def refusal_words(refusal: Refusal) -> str:
    values = dict(refusal.values)
    if "until" in values:
        values["until"] = from_now(values["until"])
    if "seconds" in values:
        values["seconds"] = counted(values["seconds"], "second")
    if "rank" in values:
        values["rank"] = ranks_word(RANK_NAMES.index(values["rank"]) + 1)
    if "option" in values:
        values["option"] = _FIXED_IN_COUNTDOWN[values["option"]]
    if "preset" in values:
        values["preset"] = PRESET_TITLES[values["preset"]]
    values |= {key: escaped(values[key]) for key in ("name", "near") if key in values}
    if "channel_ids" in values:
        values["channel_ids"] = listed([f"<#{one}>" for one in values["channel_ids"]])
    if "names" in values:
        values["names"] = listed([f"**{name}**" for name in values["names"]])
    return SENTENCES[refusal.reason].format_map(values)
