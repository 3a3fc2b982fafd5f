"""The random choices and the names of one program."""

import random


class Dice(random.Random):
    def __init__(self, seed):
        super().__init__(seed)
        self.number = seed
        self.taken = set()
        # Most programs keep to what the parameter route can do, or it would hardly ever be tested.
        self.is_indirect = self.chance(0.25)
        # The tool never sees this macro defined, but some programs are built with it.
        self.switch = f"VARIANT_{seed}"

    def chance(self, probability):
        return self.random() < probability

    def pick(self, *options):
        return self.choice(options)

    def some(self, low, high):
        return range(self.randint(low, high))

    def name(self, *stems):
        """A new name. It holds the seed, so that many programs can share a translation unit."""
        stem = self.choice(stems)
        name, count = f"{stem}{self.number}", 1
        while name in self.taken:
            count += 1
            name = f"{stem}{self.number}_{count}"
        self.taken.add(name)
        return name
