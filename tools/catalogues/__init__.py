"""Keeps the translators' catalogues in step with the source."""
