"""`/eights preferences`: a person's own language, pings and card colours."""
