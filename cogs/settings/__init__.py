"""`/eights-settings`: a server's default rules, language, channels and time zone."""

from cogs.settings.time_zones import place_menus as place_menus
from cogs.settings.time_zones import time_of_day as time_of_day
from cogs.settings.time_zones import zone_form as zone_form
