"""Finds out who has left a server, to unseat them and take them off its leaderboards."""

from cogs.membership.membership import Membership as Membership
