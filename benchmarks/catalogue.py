"""Times a draft as the catalogue, the number of exports and the number of rules grow."""

import random
import shutil
import statistics
import sys
import tempfile
from datetime import date, timedelta
from pathlib import Path

from timing import Run, run

ROUNDS = 3
MONDAY = date(2022, 1, 3)
COLOURS = "red blue green black white grey pink amber ivory navy olive coral".split()
MATERIALS = "oak steel glass linen paper stone brass wool clay cork".split()
THINGS = [f"{a}{b}" for a in "cup box mat jar lamp rack tray hook vase bowl".split() for b in "let ster kin ette ling ard".split()]


def write_sales(file: Path, items: int, weeks: range) -> None:
    """An item's week has the same figure in every export."""
    with file.open("w") as sales:
        sales.write("item,name,category,week,units\n")
        for item in range(items):
            draw = random.Random(item)
            name = f"{draw.choice(COLOURS)} {draw.choice(MATERIALS)} {draw.choice(THINGS)} {item}"
            level = draw.lognormvariate(2, 1)
            units = [round(draw.expovariate(1 / level)) for _ in range(weeks.stop)]
            for week in weeks:
                sales.write(f"P{item},{name},Range {item % 100},{MONDAY + timedelta(weeks=week)},{units[week]}\n")


class Home:
    def __init__(self, program: Path, folder: Path, items: int) -> None:
        self.program, self.folder, self.items = program, folder, items
        folder.mkdir()
        rows = (f"P{n},Maker {n % 60},{n % 50},{7 * (1 + n % 6)},6,{1 + n % 9}\n" for n in range(items))
        (folder / "stock.csv").write_text("item,supplier,on_hand,lead_time_days,case_pack,unit_cost\n" + "".join(rows))
        self.run("import", folder / "stock.csv")

    def run(self, *arguments: str | Path) -> Run:
        return run(self.program, "--home", self.folder, "--json", *arguments)._replace(output="")

    def import_weeks(self, weeks: range) -> Run:
        write_sales(self.folder / "sales.csv", self.items, weeks)
        return self.run("import", self.folder / "sales.csv")

    def buy(self, *arguments: str, first: bool = False) -> Run:
        """The first draft after an import also fits the pool, which later ones read from the indexes."""
        runs = []
        for _ in range(ROUNDS):
            if first:
                (self.folder / "indexes/planning/learned").unlink(missing_ok=True)
            runs.append(self.run("buy", *arguments))
        return Run("", statistics.median(it.seconds for it in runs), max(it.megabytes for it in runs))


def show(what: str, result: Run, against: str = "", peer: Run | None = None) -> None:
    ratio = f"{result.seconds / peer.seconds:.2f} times {against}" if peer else ""
    print(f"| {what} | {result.seconds:.2f} | {result.megabytes:.0f} | {ratio} |", flush=True)


def rules() -> str:
    sentences = [f"Use a {90 + n % 9}% service level for P{n * 7}." for n in range(150)]
    sentences += [f"Never hold more than {8 + n % 9} weeks of cover for Range {n}." for n in range(60)]
    sentences += [f"Buy conservatively for Maker {n}." for n in range(40)]
    return "\n".join(sentences + [f"Buy aggressively for {thing}." for thing in THINGS[:50]])


def main(programs: Path, _data: Path) -> None:
    print("| run | seconds | peak MB | ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        def home(name: str, items: int) -> Home:
            return Home(programs / "almanac", Path(scratch) / name, items)

        smallest: tuple[Run, Run] | None = None
        for items in (3_000, 30_000, 100_000):
            sized = home(str(items), items)
            sized.import_weeks(range(52))
            first, later = sized.buy(first=True), sized.buy()
            show(f"{items:,} items, first draft", first, "3,000 items", smallest and smallest[0])
            show(f"{items:,} items, later draft", later, "3,000 items", smallest and smallest[1])
            show(f"{items:,} items, one line", sized.buy("P7"), "the later draft", later)
            smallest = smallest or (first, later)
            if items == 30_000:
                (sized.folder / "policy.txt").write_text(rules())
                sized.run("policy", "set", sized.folder / "policy.txt")
                # A planner who has drafted before gets a second draft, under the old rules, to be told what moved.
                show("With 300 rules, first draft", sized.buy("--user", "new", first=True), "no rules", first)
                show("With 300 rules, later draft", sized.buy("--user", "new"), "no rules", later)
                show("With 300 rules, on the day that they change", sized.buy(), "no rules", later)
            shutil.rmtree(sized.folder)

        whole, rolling = home("whole", 3_000), home("rolling", 3_000)
        whole.import_weeks(range(151))
        imports = [rolling.import_weeks(range(week, week + 52)) for week in range(100)]
        show("100 rolling exports, first draft", rolling.buy(first=True), "their history in one file", whole.buy(first=True))
        show("100 rolling exports, the last import", imports[-1], "the second", imports[1])


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
