"""Times the saving of memories as their number grows."""

import statistics
import sys
import tempfile
from pathlib import Path

from catalogue import COLOURS, THINGS, Home, show
from timing import Run

ROUNDS = 5
ITEMS = 3_000
# They come to about 2,000 characters.
CLAUSES = 62


def note(n: int) -> str:
    """Every other one is a rule."""
    if n % 2:
        return f"Use a {90 + n % 9}% service level for P{n}."
    return f"Ask about the {COLOURS[n % len(COLOURS)]} {THINGS[n % len(THINGS)]} sample number {n} on Fridays."


def median(runs: list[Run]) -> Run:
    return Run("", statistics.median(it.seconds for it in runs), max(it.megabytes for it in runs))


def main(programs: Path, _data: Path) -> None:
    print("| run | seconds | peak MB | ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        home = Home(programs / "almanac", Path(scratch) / "home", ITEMS)
        home.import_weeks(range(52))
        saved, fewest = 0, {}
        for count in (30, 300):
            for first in range(saved, count, 50):
                home.run("ask", " ".join(f"Remember: {note(n)}" for n in range(first, min(first + 50, count))))
            added = [home.run("memory", "add", note(n)) for n in range(count, count + 2 * ROUNDS)]
            saved = count + 2 * ROUNDS + CLAUSES
            clauses = "".join(f"Remember that lane {count + n} is slow. " for n in range(CLAUSES))
            message = home.run("ask", clauses)
            for what, result in (("advice", median(added[::2])), ("a rule", median(added[1::2])), ("2,000 characters", message)):
                show(f"{count} memories, saving {what}", result, "30 memories", fewest.get(what))
                fewest.setdefault(what, result)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
