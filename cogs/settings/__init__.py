"""`/eights-settings`: a server's default rules, language, channels and time zone."""

from cogs.settings.time_zones import LONGEST_ZONE as LONGEST_ZONE
from cogs.settings.time_zones import time_of_day as time_of_day
