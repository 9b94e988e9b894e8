"""What the bot stores about people, and the question before it forgets one."""

from discord import ButtonStyle, ui

from cogs.common.i18n import say
from cogs.common.ids import AGREED, ButtonId
from cogs.common.ui.parts import BLURPLE, Button, Screen, button, lines, row
from cogs.common.ui.words import sentences


def privacy_button() -> Button:
    return button(say("Privacy"), ButtonId("privacy"))


def privacy_screen(policy_url: str | None) -> Screen:
    """docs/privacy.md in brief. The link is whatever the host has given Discord."""
    return Screen(
        lines(
            say("### Privacy"),
            say(
                "- If you play, are challenged or ask for pings, I store your Discord id, name "
                "and "
                "username. For that server, I also store your games, tournaments, scores, "
                "ratings, achievements and saved rules."
            ),
            say(
                "- Across all servers, I store your preferences, your puzzles and their rating, "
                "and the language to ping you in."
            ),
            say(
                "- I never store your messages, avatar or reactions, and I only send things to "
                "Discord. I notice when you mention me, and when chat buries a game."
            ),
            sentences(
                say(
                    "- `/eights forget-me` deletes your id and names on every server. A "
                    "moderator's ban stays, with a scrambled code in place of your id."
                ),
                say(
                    "If my data was ever restored from a backup, a code like that also stays, so "
                    "that no backup can bring you back."
                ),
            ),
            say(
                "- A DM or group chat counts as a server of its own. Its data is deleted after 90 "
                "days without use."
            ),
            say(
                "- Strangers only see your alias. I store those games, and who you choose to avoid."
            ),
            say(
                "- A server's data is deleted 30 days after it removes me. If I was never added "
                "as "
                "a member, it's deleted after a year without use."
            ),
        ),
        row(ui.Button(label=say("Full privacy policy"), url=policy_url)) if policy_url else None,
        accent=BLURPLE,
    )


def forget_me_question() -> Screen:
    return Screen(
        say(
            "### Forget you?\nOn **every server**, you'll leave your games and tournaments, and "
            "I'll delete your id, name and preferences. You'll vanish from the leaderboards, and "
            "your ratings, achievements and results can't be brought back. Your games stay in "
            "other players' history, without your name. Messages I've already posted stay as they "
            "are."
        ),
        row(
            button(say("Forget me"), ButtonId("forget", argument=AGREED), ButtonStyle.danger),
            button(say("Cancel"), ButtonId("forget")),
            privacy_button(),
        ),
    )
