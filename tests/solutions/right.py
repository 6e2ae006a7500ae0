"""A right solution that shares no code with cbf. The lesson's .out files are its transcripts."""

import sys

MASK = 0xFFFFFFFF


def rotate(word: int, bits: int) -> int:
    return (word << bits | word >> 32 - bits) & MASK


def murmur3(key: bytes, seed: int) -> int:
    h = seed
    for start in range(0, len(key), 4):
        block = key[start : start + 4]
        word = int.from_bytes(block, "little")
        h ^= rotate(word * 0xCC9E2D51 & MASK, 15) * 0x1B873593 & MASK
        if len(block) == 4:
            h = rotate(h, 13) * 5 + 0xE6546B64 & MASK
    h ^= len(key)
    h = (h ^ h >> 16) * 0x85EBCA6B & MASK
    h = (h ^ h >> 13) * 0xC2B2AE35 & MASK
    return h ^ h >> 16


def positions(key: str, m: int, k: int) -> list[int]:
    a, b = (murmur3(key.encode(), seed) for seed in (0, 0x9747B28C))
    return [(a + i * b) % m for i in range(k)]


def apply(word: str, table: list[int], entries: list[int]) -> str:
    least = min(table[p] for p in entries)
    if word == "COUNT":
        return str(least)
    if word == "CHECK":
        return "MAYBE" if least else "NO"
    if word == "REMOVE" and not least:
        return "WAS_ABSENT"
    for p in set(entries):
        if word == "ADD":
            table[p] = min(15, table[p] + entries.count(p))
        elif table[p] != 15:
            table[p] = max(0, table[p] - entries.count(p))
    return "OK"


def main() -> None:
    table: list[int] = []
    k = 0
    for line in sys.stdin:
        word, _, rest = line.strip().partition(" ")
        if word == "INIT":
            m, k = map(int, rest.split())
            table = [0] * m
            print("OK")
        elif word == "DUMP":
            print("".join(f"{counter:x}" for counter in table))
        elif word and word[0] != "#":
            print(apply(word, table, positions(rest, len(table), k)))


if __name__ == "__main__":
    main()
