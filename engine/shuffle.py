"""All of a game's randomness, derived from its seed. docs/records.md gives it byte for byte."""

import hashlib
import struct

from engine.cards import Cards

SEED_BYTES = 32
FINGERPRINT_DIGITS = 16


def seed_hash(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def fingerprint(seed: bytes) -> str:
    return seed_hash(seed)[:FINGERPRINT_DIGITS]


def _numbers(seed: bytes, label: str, count: int) -> tuple[int, ...]:
    stream = hashlib.shake_256(seed + label.encode("ascii")).digest(8 * count)
    return struct.unpack(f">{count}Q", stream)


def first_dealer(seed: bytes, seats: int) -> int:
    return _numbers(seed, "dealer", 1)[0] % seats


def shuffled(cards: Cards, seed: bytes, hand: int, shuffle: int) -> Cards:
    """The order of a hand's `shuffle`-th shuffle. Hands count from 1, shuffles from 0."""
    keys = _numbers(seed, f"shuffle:{hand}:{shuffle}", len(cards))
    return tuple([cards[place] for place in sorted(range(len(cards)), key=keys.__getitem__)])
