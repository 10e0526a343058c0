"""Seeded choices."""

import random
from typing import TypeVar

T = TypeVar("T")


class Dice(random.Random):
    def pick(self, *choices: T) -> T:
        return self.choice(choices)

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def usually(self, usual: T, *others: T) -> T:
        """The form that a pass looks for or, one time in five, a near miss."""
        return usual if self.chance(0.8) else self.choice(others)
