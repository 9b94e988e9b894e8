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
                "- If you play or are challenged, I store your Discord id, name and username, "
                "and your games, tournaments, scores, ratings and achievements on that server, "
                "and any rules that you save."
            ),
            say(
                "- For all servers together, I store your preferences, your puzzles and their "
                "rating, and the language to ping you in."
            ),
            say(
                "- I never read or store your messages, and I send nothing anywhere but to Discord."
            ),
            sentences(
                say(
                    "- `/eights forget-me` deletes your id and names on every server. A "
                    "moderator's bar stays, as a scrambled code in place of your id."
                ),
                say(
                    "If my data was ever restored from a backup, such a code also stays so that "
                    "no backup brings you back."
                ),
            ),
            say(
                "- A server's data is deleted 30 days after it removes me. Where I was never "
                "added as a member, it is deleted after a year without use."
            ),
        ),
        row(ui.Button(label=say("Full privacy policy"), url=policy_url)) if policy_url else None,
        accent=BLURPLE,
    )


def forget_me_question() -> Screen:
    return Screen(
        say(
            "### Forget you?\nOn **every server**, this gives up your seats and entries, and "
            "deletes your id, name and preferences. You vanish from the boards, and your "
            "ratings, achievements and record can't be brought back. Your games stay, unnamed, "
            "in other players' history. Messages already posted stay as they are."
        ),
        row(
            button(say("Forget me"), ButtonId("forget", argument=AGREED), ButtonStyle.danger),
            button(say("Cancel"), ButtonId("forget")),
            privacy_button(),
        ),
    )
