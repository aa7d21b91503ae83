"""Plays eight-week windows by the rules of the VN2 competition, through the CLI, beside its benchmark policy."""

import csv
import gzip
import json
import shutil
import sys
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from timing import run

HOLDING, SHORTAGE = 0.2, 1.0
WINDOW, LEAD = 8, 2
SEASON, AVERAGED, COVER = 52, 13, 4


@dataclass
class Sales:
    """`units` and `in_stock` have a row for each of `keys` (location, item, category) and a column for each week."""

    keys: list[tuple[str, str, str]]
    weeks: list[date]
    units: np.ndarray
    in_stock: np.ndarray

    @staticmethod
    def of(rows: pd.DataFrame) -> "Sales":
        table = rows.pivot(index=["location", "item", "category"], columns="week")
        weeks = [date.fromisoformat(week) for week in table["units"].columns]
        return Sales(list(table.index), weeks, table["units"].to_numpy(float), table["in_stock"].to_numpy() == "yes")

    @staticmethod
    def of_series(file: Path) -> "Sales":
        rows = pd.read_csv(file, dtype={"item": str}).rename(columns={"period": "week", "quantity": "units"})
        return Sales.of(rows.assign(location="Shop", category="", in_stock="yes"))

    def rows(self, before: int) -> Iterable[tuple[object, ...]]:
        for key, units, in_stock in zip(self.keys, self.units, self.in_stock):
            for week in range(before):
                yield *key, self.weeks[week], f"{units[week]:g}", "yes" if in_stock[week] else "no"


class Shelves:
    """One policy's stock through one window. It opens as lean as the competition did: a week's demand on hand, nothing
    due in the first week, and a week's demand due in the second."""

    def __init__(self, weekly: np.ndarray) -> None:
        self.on_hand = weekly.round()
        self.due = [np.zeros_like(weekly), weekly.round()]
        self.cost = 0.0

    def play(self, order: np.ndarray, demand: np.ndarray, is_scored: bool) -> None:
        self.due.append(order)
        left = self.on_hand + self.due.pop(0) - demand
        self.on_hand = left.clip(min=0)
        if is_scored:
            self.cost += HOLDING * self.on_hand.sum() + SHORTAGE * (self.on_hand - left).sum()


def benchmark_target(sales: Sales, now: int) -> np.ndarray:
    """Four weeks of a 13-week mean without the weeks out of stock, in the catalogue's season once a year is known."""
    known = pd.DataFrame(np.where(sales.in_stock, sales.units, np.nan)[:, :now])
    factors = np.ones(SEASON)
    if now >= SEASON:
        factors = known.mean().groupby(np.arange(now) % SEASON).mean().to_numpy()
    level = (known / factors[np.arange(now) % SEASON]).iloc[:, -AVERAGED:].mean(axis=1).fillna(0).to_numpy()
    return level * factors[np.arange(now, now + COVER) % SEASON].sum()


def write(file: Path, header: str, rows: Iterable[Sequence[object]]) -> Path:
    with file.open("w", newline="") as output:
        csv.writer(output).writerows([header.split(","), *rows])
    return file


def almanac(program: Path, home: Path, *arguments: str | Path) -> Any:
    return json.loads(run(program, "--home", home, "--json", *arguments).output)


def almanac_order(program: Path, with_sales: Path, sales: Sales, now: int, shelves: Shelves) -> np.ndarray:
    pairs = [key[:2] for key in sales.keys]
    counts = [(*pair, int(units), 7 * LEAD, 7) for pair, units in zip(pairs, shelves.on_hand)]
    due = [
        (*pair, int(units), sales.weeks[now + ahead])
        for ahead, arriving in enumerate(shelves.due)
        for pair, units in zip(pairs, arriving)
        if units > 0
    ]
    with tempfile.TemporaryDirectory() as scratch:
        home = shutil.copytree(with_sales, Path(scratch) / "home")
        stock = write(Path(scratch) / "stock.csv", "location,item,on_hand,lead_time_days,review_days", counts)
        orders = write(Path(scratch) / "orders.csv", "location,item,quantity,due", due)
        almanac(program, home, "import", stock, orders)
        costs = ("--holding-cost", str(HOLDING), "--shortage-cost", str(SHORTAGE))
        lines = almanac(program, home, "buy", "--per-location", "--lost-sales", *costs)["lines"]
    ordered = {(line["location"], line["item"]): line["quantity"] for line in lines}
    return np.array([ordered.get(pair, 0) for pair in pairs], float)


def play(program: Path, name: str, sales: Sales, starts: Sequence[int]) -> None:
    """Both policies see the recorded sales, whatever their own shelves would have let them sell."""
    opening = {start: benchmark_target(sales, start) / COVER for start in starts}
    windows = {start: (Shelves(weekly), Shelves(weekly)) for start, weekly in opening.items()}
    for now in range(starts[0], starts[-1] + WINDOW):
        with tempfile.TemporaryDirectory() as scratch:
            home = Path(scratch) / "home"
            if any(0 <= now - start < WINDOW - LEAD for start in starts):
                file = write(Path(scratch) / "sales.csv", "location,item,category,week,units,in_stock", sales.rows(now))
                almanac(program, home, "import", file)
            target = benchmark_target(sales, now)
            for start, (ours, theirs) in windows.items():
                if not 0 <= now - start < WINDOW:
                    continue
                our_order = their_order = np.zeros_like(target)
                if now - start < WINDOW - LEAD:
                    our_order = almanac_order(program, home, sales, now, ours)
                    their_order = (target - theirs.on_hand - sum(theirs.due)).clip(min=0).round()
                ours.play(our_order, sales.units[:, now], now - start >= LEAD)
                theirs.play(their_order, sales.units[:, now], now - start >= LEAD)

    costs = {str(sales.weeks[start]): (ours.cost, theirs.cost) for start, (ours, theirs) in windows.items()}
    costs["mean"] = tuple(np.mean(list(costs.values()), axis=0))
    for window, (our_cost, their_cost) in costs.items():
        print(f"| {name} | {window} | {our_cost:,.0f} | {their_cost:,.0f} | {our_cost / their_cost - 1:+.1%} |", flush=True)


def wholesaler_order(program: Path, data: Path, invoices: pd.DataFrame, last: date, *flags: str) -> list[dict[str, Any]]:
    """Its Christmas lines, drafted from the sales up to the day `last`."""
    tables = [data / f"wholesaler/{name}.csv" for name in ("stock", "open_orders", "suppliers", "price_breaks")]
    stock = pd.read_csv(tables[0], skiprows=3, encoding="cp1252", dtype=str)
    christmas = set(stock["Stock Code"][stock["Product Group"] == "Christmas"])
    with tempfile.TemporaryDirectory() as scratch:
        home, file = Path(scratch) / "home", Path(scratch) / "sales.csv"
        invoices[invoices["InvoiceDate"].str[:10] <= str(last)].to_csv(file, index=False)
        almanac(program, home, "import", file, *tables)
        return [line for line in almanac(program, home, "buy", *flags)["lines"] if line["item"] in christmas]


def wholesaler(program: Path, data: Path) -> None:
    with gzip.open(data / "retail/online_retail.csv.gz") as file:
        invoices = pd.read_csv(file, dtype=str, keep_default_na=False)

    # Their horizon is a lead time of eight weeks and a week's review.
    cut, days = date(2011, 10, 2), invoices["InvoiceDate"].str[:10]
    after = invoices[(days > str(cut)) & (days <= str(cut + timedelta(weeks=9))) & (invoices["UnitPrice"].astype(float) > 0)]
    sold = after["Quantity"].astype(float).groupby(after["StockCode"].str.upper()).sum()
    lines = [line for line in wholesaler_order(program, data, invoices, cut) if line["target"] is not None]
    targets = np.array([line["target"] for line in lines])
    demand = np.array([sold.get(line["item"].upper(), 0) for line in lines])
    print(f"\nFrom 2 October, the 90% target covers {(targets >= demand).mean():.1%} of {len(lines)} Christmas lines.")
    print(f"Their targets come to {targets.sum():,.0f} units, and {demand.sum():,.0f} were sold.")

    lines = wholesaler_order(program, data, invoices, date(2011, 12, 4), "--lost-sales")
    print(f"On 4 December, with lost sales, {sum(line['quantity'] for line in lines):,.0f} Christmas units are ordered unheld.")


def main(programs: Path, data: Path) -> None:
    program = programs / "almanac"
    print("| set | window from | Almanac | benchmark | difference |\n|---|---|---|---|---|")
    vn2 = Sales.of(pd.read_csv(data / "vn2/sales.csv.gz"))
    play(program, "vn2", vn2, range(vn2.weeks.index(date(2024, 1, 1)), len(vn2.weeks) - WINDOW + 1))
    for name in ("retail_weekly", "jewelry"):
        sales = Sales.of_series(data / f"series/{name}.csv")
        play(program, name, sales, [len(sales.weeks) - 2 * WINDOW, len(sales.weeks) - WINDOW])
    wholesaler(program, data)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
