"""Where a game's shuffles come from."""

import secrets

from engine.shuffle import SEED_BYTES


def new_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)
