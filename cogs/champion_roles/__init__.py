"""A role that passes to each new champion of a series."""

from cogs.champion_roles.checks import champion_role_warning as champion_role_warning
from cogs.champion_roles.checks import require_may_choose as require_may_choose
