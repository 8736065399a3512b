"""Uses about nine tenths of its fuel in one function, and logs how much by its own reading."""

from bout import fuel_left


class Lopsided:
    def __init__(self):
        self.state = 1

    def heavy(self):
        state = self.state
        for _ in range(6000):
            state = (state * 31 + 7) % 65521
        self.state = state

    def tiny(self):
        self.state ^= 5


bot = Lopsided()


def observe(seen):
    before = fuel_left()
    bot.heavy()
    print(before - fuel_left())
    for _ in range(600):
        bot.tiny()
    return "wait"
