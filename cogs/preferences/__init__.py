"""`/eights preferences`: a person's own choices, which apply on every server."""
