"""The privacy notice, and `/eights forget-me`."""

from cogs.privacy.screens import privacy_button

__all__ = ["privacy_button"]
