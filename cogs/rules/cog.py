"""Deleting saved rules. The lobby and the settings each save their own, through `Rulebook`."""

from cogs.common.bot import Bot
from cogs.common.buttons import Feature, Step, on_button
from cogs.common.i18n import say
from cogs.common.ids import AGREED
from cogs.common.refusals import UserError
from cogs.common.reply import Reply
from cogs.rules.rulebook import may_delete
from cogs.rules.saved_rules import delete_question, deleted

RulesId = Step  # which is where this button keeps it


class RulesCog(Feature):
    @on_button("unsave", answers_a_question=True)
    async def delete(self, reply: Reply, rules_id: RulesId, answer: str = "") -> None:
        guild_id, store = reply.require_shared_place(), self.bot.store.saved_rules
        saved = next((one for one in await store.of(guild_id) if one.id == rules_id), None)
        if saved is None:
            raise UserError(
                say(
                    "Those rules have been deleted or replaced. `/eights help` lists the "
                    "others under `rules`."
                )
            )
        if not may_delete(reply, saved):
            raise UserError(say("Only their author or a moderator can delete saved rules."))
        if answer != AGREED:
            await reply.replace_or_tell(delete_question(saved))
            return
        await store.delete(guild_id, saved)
        await self.bot.tables.clear_rules_name(guild_id, saved.name)
        await self.bot.tournaments.clear_rules_name(guild_id, saved.name)
        await reply.replace_or_tell(deleted(saved))


async def setup(bot: Bot) -> None:
    await bot.add_cog(RulesCog(bot))
