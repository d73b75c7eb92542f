import hashlib

from rudis.bout.seals import coins_from, digest


def test_a_digest_is_sha256_of_parts_after_their_lengths():
    expected = hashlib.sha256(b"\0\0\0\x01p\0\0\0\x02\xc3\xa9\0\0\0\x0212\0\0\0\x00").digest()
    assert digest("p", "é", 12, b"") == expected


def test_coins_are_fair_and_each_seat_has_its_own():
    flips = [[coins_from(bytes([key]))(seat, 240) for key in range(100)] for seat in (0, 1)]
    assert flips[0] != flips[1]
    assert abs(sum(map(sum, flips)) / 48_000 - 0.5) < 0.01
    assert coins_from(b"")(0, 0) == 0
