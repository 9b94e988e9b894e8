"""The privacy notice, and `/eights forget-me`."""

from cogs.privacy.screens import privacy_button as privacy_button
