"""Keeps tables and tournaments in step with deleted, locked and busy channels."""
