"""Random numbers, fuel and parameters."""

import unittest

import bout
from bout import testing


class RngTest(unittest.TestCase):
    def test_the_stream_is_splitmix64(self) -> None:
        rng = bout.Rng(0)
        self.assertEqual(
            [rng.next_u64() for _ in range(3)], [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]
        )

    def test_each_choice_scales_the_top_half_of_one_draw(self) -> None:
        # As fractions of 2**64, the draws above are 0.883, 0.432 and 0.026.
        rng = bout.Rng(0)
        self.assertEqual((rng.below(1000), rng.pick("abcdefghij"), rng.chance(3, 100)), (883, "e", True))
        items = [0, 1, 2, 3]
        bout.Rng(0).shuffle(items)
        self.assertEqual(items, [2, 0, 1, 3])

    def test_a_mistake_takes_no_draw(self) -> None:
        rng = bout.Rng(0)
        with self.assertRaisesRegex(IndexError, "empty"):
            rng.pick([])
        with self.assertRaisesRegex(ValueError, "-1 is out of range"):
            rng.below(-1)
        self.assertEqual(rng.below(1000), 883)


class HostTest(unittest.TestCase):
    def test_fuel_counts_down_to_zero(self) -> None:
        testing.grant(fuel=10_000, bank=5_000)
        self.assertEqual(bout.budget(), bout.Budget(fuel=10_000, bank=5_000))
        self.assertEqual([bout.fuel_left() for _ in range(4)], [15_000, 5_000, 0, 0])

    def test_a_parameter_gets_the_type_of_its_default(self) -> None:
        testing.params.update(one="1", off="False")
        values = (bout.param("one", False), bout.param("one", 7), bout.param("one", 0.5), bout.param("one", ""))
        self.assertEqual(repr(values), "(True, 1, 1.0, '1')")
        self.assertIs(bout.param("off", True), False)
        self.assertEqual(bout.param("unset", 7), 7)

    def test_a_bad_parameter_is_named(self) -> None:
        testing.params.update(half="0.5", huge="inf")
        with self.assertRaisesRegex(ValueError, "'half' is '0.5'.*make the default a float"):
            bout.param("half", 1)
        with self.assertRaisesRegex(ValueError, "true or false"):
            bout.param("half", True)
        with self.assertRaisesRegex(ValueError, "a finite number"):
            bout.param("huge", 1.0)
        with self.assertRaisesRegex(TypeError, "default of the parameter 'unset' is None"):
            bout.param("unset", None)  # type: ignore[type-var]
