"""Dice that anyone can recompute once the seed is revealed. docs/verifying.md has the bytes."""

import hashlib
import hmac
import secrets
from struct import unpack


def new_seed() -> str:
    return secrets.token_hex(32)


def seed_from(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def commitment_to(seed: str) -> str:
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


def agreed(opener: str | None, acceptor: str | None) -> str:
    """The start of the message where one pair of nonces serves the whole play."""
    return f"wif-kamikaze/1\n{opener or ''}\n{acceptor or ''}"


def thrown(nonce: str) -> str:
    """The start of the message for the dice of one throw."""
    return f"wif-kamikaze/throw\n{nonce}"


def derive(seed: str, start: str, key: str, how_many: int, sides: int) -> list[int]:
    """The dice of one question. Asking for more gives the same ones first."""
    one_byte = sides <= 256
    # Numbers from here up are passed over, so that every face is equally likely.
    unbiased = (256 if one_byte else 65536) // sides * sides
    dice: list[int] = []
    secret, blocks = bytes.fromhex(seed), 0
    while True:
        block = hmac.digest(secret, f"{start}\n{key}\n{blocks}".encode(), "sha256")
        for number in block if one_byte else unpack(">16H", block):
            if len(dice) == how_many:
                return dice
            if number < unbiased:
                dice.append(number % sides + 1)
        blocks += 1
