"""`/eights-settings`: a server's default rules, language, channels and time zone."""
