"""Games with strangers in the chaos run. Its other actions press their buttons too."""

import json

from engine.places import STRANGERS
from tests.leaks import presses

SEATED = """SELECT user_id FROM tables JOIN seats ON table_id = id JOIN players ON key = player_key
    WHERE kind = 'strangers' AND phase = 'playing' AND NOT has_left"""


class StrangersInChaos:
    def __init__(self, chaos):
        self.chaos, self.club, self.chance = chaos, chaos.club, chaos.chance
        self.named = []
        self.actions = {
            self.look_for_strangers: 14,
            self.stop_looking: 4,
            self.avoid_a_stranger: 5,
            self.return_to_strangers: 12,
        }
        self._check, self.club.leaks.check = self.club.leaks.check, self._check_for_names

    async def look_for_strangers(self):
        chaos = self.chaos
        for who in self.chance.sample(chaos.people, self.chance.choice([2, 2, 3, 5])):
            await self.club.slash(who, "play", self.chance.choice(chaos.channels), anywhere=True)
        if self.chance.random() < 0.7:
            await self.club.wait(6)

    async def stop_looking(self):
        """Often at the very moment that others come."""
        chaos = self.chaos
        for search, press in chaos.one_of(chaos.offered("unsearch")):
            for message, again in chaos.offered("search")[-3:]:
                chaos.press(chaos.viewer(message), message, again)
            chaos.press(chaos.viewer(search), search, press)

    async def avoid_a_stranger(self):
        """The question, its answer and Undo all have the one verb."""
        chaos = self.chaos
        for _ in range(2):
            for message, press in chaos.one_of(chaos.offered("avoid")[-3:]):
                chaos.press(chaos.viewer(message), message, press)
            await chaos.env.settle()

    async def return_to_strangers(self):
        chaos, seated = self.chaos, self.club.sql(SEATED)
        for who in chaos.people:
            if (who.id,) in seated and self.chance.random() < 0.8:
                await self.club.slash(who, "hand", self.chance.choice(chaos.channels))

    def _check_for_names(self, message):
        """A list of someone's games may name the players of the others."""
        self._check(message)
        tables = {press.id for press in presses(message) if press.verb in ("refresh", "avoid")}
        for table_id in tables:
            if self.club.leaks._query(
                "SELECT 1 FROM tables WHERE id = ? AND kind = 'strangers'", table_id
            ):
                self.chaos.tally["messages of strangers checked for names"] += 1
                said = json.dumps(message.components).replace("\\", "")
                everyone = (*self.chaos.people, *self.chaos.gone)
                secrets = ["player_", "@stranger", *(str(one.id) for one in everyone)]
                self.named += [(secret, said) for secret in secrets if secret in said]
                self.named += [("in public", said)] * (not message.is_ephemeral)

    def check_the_end(self):
        sql = self.club.sql
        assert not self.named, self.named[:3]
        assert not sql("SELECT 1 FROM players WHERE guild_id = ? AND name != ''", STRANGERS)
        assert not sql("SELECT 1 FROM tables WHERE kind = 'strangers' AND message_id")
        sizes = sql(
            """SELECT COUNT(*) FROM tables JOIN seats ON table_id = id
               WHERE kind = 'strangers' GROUP BY id"""
        )
        assert set(sizes) <= {(2,), (3,), (4,)}
        self.chaos.tally["games with strangers"] += len(sizes)
        self.chaos.tally["strangers avoided"] += len(sql("SELECT 1 FROM avoided"))
