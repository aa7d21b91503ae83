"""Times the way from a sales export to an order list, beside pandas."""

import gzip
import json
import statistics
import sys
import tempfile
from pathlib import Path

from timing import Run, run

ROUNDS = 5
PANDAS = """
import sys, time, pandas as pd
start = time.perf_counter()
lines = pd.read_csv(sys.argv[1], usecols=["StockCode", "Quantity", "InvoiceDate"], dtype={"StockCode": str},
                    parse_dates=["InvoiceDate"])
weeks = lines.groupby(["StockCode", lines.InvoiceDate.dt.to_period("W")]).Quantity.sum()
print(time.perf_counter() - start, weeks.sum())
"""


def measure(programs: Path, file: Path) -> dict[str, Run]:
    """One round. The first two time themselves, so that starting Python is not held against pandas."""
    peer, parsed = run(sys.executable, "-c", PANDAS, file), run(programs / "examples/weeks", file)
    (peer_seconds, peer_units), (seconds, units) = (map(float, it.output.split()) for it in (peer, parsed))
    assert units == peer_units, f"{units} units, where pandas has {peer_units}"
    with tempfile.TemporaryDirectory() as home:
        almanac = (programs / "almanac", "--home", home, "--json")
        stored, drafted = run(*almanac, "import", file), run(*almanac, "buy")
    assert json.loads(drafted.output)["lines"]
    return {
        "pandas: parse and group": peer._replace(seconds=peer_seconds),
        "parse and group": parsed._replace(seconds=seconds),
        "`import`": stored,
        "`buy`": drafted,
    }


def report(programs: Path, file: Path, label: str, rounds: int) -> None:
    results = [measure(programs, file) for _ in range(rounds)]
    seconds = {step: statistics.median(result[step].seconds for result in results) for step in results[0]}
    for step, taken in seconds.items():
        ratio, megabytes = taken / seconds["pandas: parse and group"], max(it[step].megabytes for it in results)
        print(f"| {label} | {step} | {taken:.2f} | {ratio:.2f} | {megabytes:.0f} |", flush=True)


def main(programs: Path, data: Path) -> None:
    retail = data / "retail/online_retail.csv.gz"
    print("| lines | step | seconds | to pandas | peak MB |\n|---|---|---|---|---|")
    report(programs, retail, "541,909", ROUNDS)
    with tempfile.TemporaryDirectory() as folder:
        larger = Path(folder) / "ten-times.csv.gz"
        with gzip.open(larger, "wb", compresslevel=1) as target:
            for copy in range(10):
                with gzip.open(retail) as source:
                    header = source.readline()
                    target.write(b"" if copy else header)
                    while chunk := source.read(1 << 20):
                        target.write(chunk)
        report(programs, larger, "ten times", 1)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
