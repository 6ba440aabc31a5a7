#!/usr/bin/env python3
"""Prints src/base/powers_of_ten.inc, the table that turns doubles into decimals."""

from fractions import Fraction
from math import ceil

LEAST_POWER, GREATEST_POWER = -292, 324


def leading_bits(power: int) -> int:
    """10**power, scaled by a power of two to fill 128 bits and rounded up."""
    value = Fraction(10) ** power
    while value < 2**127:
        value *= 2
    while value >= 2**128:
        value /= 2
    return ceil(value)


def entry(power: int) -> str:
    high, low = divmod(leading_bits(power), 2**64)
    return f"{{0x{high:016x}, 0x{low:016x}}},"


def main() -> None:
    print("// Made by tools/powers_of_ten.py.")
    entries = [entry(power) for power in range(LEAST_POWER, GREATEST_POWER + 1)]
    for first in range(0, len(entries), 2):
        print(*entries[first:first + 2])


if __name__ == "__main__":
    main()
