"""`/eights daily`: the same five deals for everyone on a server."""

from cogs.daily.runs import DailyRuns as DailyRuns
