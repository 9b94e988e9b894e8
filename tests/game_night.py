"""A tournament in a `Club`, played by people who press only what they are shown."""

from simcord.results import ResponseMessage

from tests.club import buttons, moves


class Night:
    def __init__(self, club, people):
        self.club = club
        self.people = [club.member(f"p{number:02}") for number in range(people)]

    @property
    def places(self):
        return [self.club.channel, *self.club.threads()]

    @property
    def message(self):
        """The tournament's newest."""
        return [one for one in self.club.public() if buttons(one, "format")][-1]

    @property
    def stage(self):
        return self.club.sql("SELECT phase, round FROM tournaments ORDER BY id")[-1]

    async def sign_up(self, **options):
        await self.club.slash(self.people[0], "tournament", **options)
        for who in self.people[1:]:
            await self.press(who, "enter")

    async def begin(self, **options):
        await self.sign_up(**options)
        await self.press(self.people[0], "begin")

    async def press(self, who, verb):
        return await self.club.press(who, self.message, verb)

    def pings(self, who):
        pings = [one for place in self.places for one in self.club.pings(who, place)]
        return [ResponseMessage(self.club.env, one) for one in sorted(pings, key=lambda x: x.id)]

    async def hands(self, people):
        """Each opens their hand from their newest ping."""
        return {who: await self.hand(who) for who in people}

    async def hand(self, who):
        """It follows their table, if their press is what posts that."""
        answer = await self.club.press(who, self.pings(who)[-1], "mine")
        return answer.response if answer.response.ephemeral else answer.followups[0]

    async def play_round(self, people=None):
        hands = await self.hands(self.people if people is None else people)
        await self.play(hands)
        return hands

    async def play(self, hands):
        while to_move := [(who, hand) for who, hand in hands.items() if moves(hand)]:
            who, hand = to_move[0]
            offered = buttons(hand, "play", "suit", "add", "lay") or moves(hand)
            await self.club.click(who, hand, self.club.chance.choice(offered))

    def seatings(self, round_number):
        """The names at each table."""
        rows = self.club.sql(
            """SELECT group_concat(name) FROM tables JOIN seats ON table_id = id
               JOIN players ON key = player_key
               WHERE round = ? GROUP BY id ORDER BY table_number""",
            round_number,
        )
        return [set(names.split(",")) for (names,) in rows]
