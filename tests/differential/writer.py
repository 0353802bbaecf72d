"""What the generators of both languages share: seeded choices, and indented lines.

Every program counts the trips of its outer loops in `t`, and hands that to each routine, so that
any code can change its ways late, after a compiler has made up its mind.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

Item = TypeVar("Item")
Statement = Callable[[], None]

INDENT = "  "
DEEPEST = 5
# The statements that one trip of an outer loop may run, roughly, before it stops adding calls.
TRIP_BUDGET = 250


@dataclass
class Program:
    source: str
    is_greedy: bool  # It ends by taking all the memory or stack that it is allowed.


class Writer:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.lines: list[str] = []
        self.depth = 0
        self.serial = 0
        self.trips = self.pick(30, 60, 100, 200)
        self.wildness = self.pick(0.0, 0.02, 0.05, 0.15)
        self.repertoire: list[Statement] = []
        self.counters: list[str] = []  # The control variables of the inner loops that are open.
        self.repeats = 1  # How often the current line runs, for each trip or call.
        self.cost = 0

    def pick(self, *items: Item) -> Item:
        return self.random.choice(items)

    def some(self, items: Sequence[Item], least: int, most: int) -> list[Item]:
        return self.random.sample(items, min(len(items), self.between(least, most)))

    def either(self, *makers: Callable[[], Item]) -> Item:
        return self.pick(*makers)()

    def between(self, least: int, most: int) -> int:
        return self.random.randint(least, most)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def is_wild(self) -> bool:
        """Whether to write something that may fail on any trip."""
        return self.chance(self.wildness)

    def fresh(self, prefix: str) -> str:
        self.serial += 1
        return f"{prefix}{self.serial}"

    def late_trip(self) -> int:
        return self.between(self.trips // 4, self.trips - 2)

    def late(self) -> str:
        """A test that fails for many trips, and then holds once, for a while, or for good."""
        trip = self.late_trip()
        return self.pick(f"t = {trip}", f"t = {trip}", f"t > {trip}",
                         f"t // {trip // 2 + 2} = 0", f"t > {trip} & t < {trip + 6}")

    def near(self, edges: Sequence[int]) -> int:
        """A number at one of the edges, or that reaches it by adding one on each trip."""
        distance = self.pick(0, 0, 1, 1, 2, -1, self.late_trip())
        return (self.pick(*edges) - distance) * self.pick(1, 1, -1)

    def line(self, *texts: str) -> None:
        self.lines += [INDENT * self.depth + text for text in texts]
        self.cost += self.repeats * len(texts)

    @contextmanager
    def block(self, head: str, end: str | None = "end", repeats: int = 1) -> Iterator[None]:
        self.line(head)
        self.depth += 1
        self.repeats *= repeats
        yield
        self.repeats //= repeats
        self.depth -= 1
        if end is not None:
            self.line(end)

    def can_afford(self, cost: int) -> bool:
        return self.cost + self.repeats * cost <= TRIP_BUDGET

    def can_nest(self) -> bool:
        return self.depth < DEEPEST and self.can_afford(10)

    def choose_repertoire(self, staples: list[Statement], extras: list[Statement]) -> None:
        """Each body has only a few kinds of statement. If all had every kind, none would be
        free of the calls that make compiled code put its variables back in memory."""
        self.repertoire = staples + self.some(extras, 1, self.pick(2, 4, 8))

    def statements(self, least: int, most: int) -> None:
        for _ in range(self.between(least, most)):
            self.either(*self.repertoire)

    def if_else(self, test: Callable[[], str]) -> None:
        with self.block(f"if {self.pick(test(), test(), self.late())} then do"):
            self.statements(1, 3)
        if self.chance(0.4):
            with self.block("else do"):
                self.statements(1, 2)

    def loop_body(self, counter: str, leaving_test: Callable[[], str]) -> None:
        self.counters.append(counter)
        self.statements(1, 2)
        if self.chance(0.4):
            self.line(f"if {leaving_test()} then {self.pick('leave', 'iterate')}")
            self.statements(0, 1)
        self.counters.pop()

    def program(self, is_greedy: bool) -> Program:
        return Program("".join(line + "\n" for line in self.lines), is_greedy)
