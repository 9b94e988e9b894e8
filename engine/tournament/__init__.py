"""A tournament, and the pure transitions that take it from sign-up to champion."""
