"""Baseball's helpers against a reference that compares codes as text."""

import random
import unittest

from bout import baseball


def every_code(digits: int) -> list[int]:
    return [number for number in range(10**digits) if len(set(f"{number:0{digits}}")) == digits]


def score_as_text(guess: int, secret: int, digits: int) -> tuple[int, int]:
    one = f"{guess:0{digits}}"
    other = f"{secret:0{digits}}"
    strikes = sum(a == b for a, b in zip(one, other, strict=True))
    return strikes, len(set(one) & set(other)) - strikes


class CodeTest(unittest.TestCase):
    def test_the_codes_are_those_with_different_digits(self) -> None:
        for digits in (3, 4):
            codes = every_code(digits)
            self.assertEqual(baseball.all_codes(digits), codes)
            self.assertEqual(list(baseball.CodeSet(digits)), codes)
            self.assertEqual([number for number in range(-200, 10_200) if baseball.is_code(number, digits)], codes)

    def test_scores_and_sets_match_the_reference(self) -> None:
        dice = random.Random(1)
        for digits in (3, 4):
            codes = every_code(digits)
            for count in (0, 1, 2, 40, 300, len(codes), len(codes)):
                chosen = sorted(dice.sample(codes, count))
                guess = dice.choice(codes)
                groups: dict[tuple[int, int], list[int]] = {}
                for secret in chosen:
                    expected = score_as_text(guess, secret, digits)
                    self.assertEqual(baseball.score(guess, secret, digits), expected)
                    groups.setdefault(expected, []).append(secret)

                left = baseball.CodeSet(digits, chosen)
                self.assertEqual(
                    [(key, list(group)) for key, group in left.split(guess).items()], sorted(groups.items())
                )
                for strikes in range(6):
                    for balls in range(6):
                        scored = baseball.Scored(guess, strikes, balls)
                        fitting = groups.get((strikes, balls), [])
                        self.assertEqual(list(left.fitting(scored)), fitting)
                        self.assertEqual([code for code in chosen if baseball.fits(scored, code, digits)], fitting)

    def test_a_set_is_a_sequence(self) -> None:
        dice = random.Random(2)
        for digits, count in ((3, 1), (3, 720), (4, 2), (4, 500)):
            chosen = sorted(dice.sample(every_code(digits), count))
            left = baseball.CodeSet(digits, reversed(chosen))
            self.assertEqual(len(left), count)
            self.assertEqual([left[index] for index in range(-count, count)], chosen * 2)
            self.assertEqual(left[1:5], chosen[1:5])
            self.assertEqual([number for number in range(-5, 10_005) if number in left], chosen)
            with self.assertRaisesRegex(IndexError, f"no index {count} in a set of {count}"):
                left[count]

    def test_equal_sets_are_one_key(self) -> None:
        sets = {baseball.CodeSet(3, [123, 12]), baseball.CodeSet(3, [12, 123]), baseball.CodeSet(3, [12])}
        self.assertEqual(sorted(map(repr, sets)), ["CodeSet(3, [12, 123])", "CodeSet(3, [12])"])

    def test_mistakes_are_named(self) -> None:
        for wrong in (112, -13, 1234):
            with self.assertRaisesRegex(ValueError, f"{wrong} is not a code"):
                baseball.score(123, wrong, 3)
            with self.assertRaisesRegex(ValueError, f"{wrong} is not a code"):
                baseball.CodeSet(3).split(wrong)
            with self.assertRaisesRegex(ValueError, f"{wrong} is not a code"):
                baseball.CodeSet(3, [wrong])
        with self.assertRaisesRegex(ValueError, "3 or 4 digits, not 5"):
            baseball.score(123, 456, 5)
