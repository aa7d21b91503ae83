"""Times grouped queries in a running program, beside DuckDB on the same loaded rows: ten times the retail export."""

import gzip
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import duckdb
from timing import run

ROUNDS = 9
QUARTER = {"first": "2011-07-01", "last": "2011-09-30"}
SUMS = "sum(Quantity), sum(revenue) FROM sales"
CASES = {
    "by country": ({"group_by": ["Country"]}, f"SELECT Country, {SUMS} GROUP BY 1 ORDER BY 2 DESC"),
    "by month": ({"group_by": ["month"]}, f"SELECT date_trunc('month', day), {SUMS} GROUP BY 1 ORDER BY 1"),
    "top 20 items": (
        {"group_by": ["item"], "order": "highest", "limit": 20},
        f"SELECT StockCode, {SUMS} GROUP BY 1 ORDER BY 2 DESC LIMIT 20",
    ),
    "by country, in one quarter": (
        {"group_by": ["Country"], "period": QUARTER},
        f"SELECT Country, {SUMS} WHERE day BETWEEN '{QUARTER['first']}' AND '{QUARTER['last']}' GROUP BY 1 ORDER BY 2 DESC",
    ),
}


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def main(programs: Path, data: Path, folder: Path) -> None:
    header, lines = gzip.decompress((data / "retail/online_retail.csv.gz").read_bytes()).split(b"\n", 1)
    file = folder / "sales.csv"
    file.write_bytes(header + b"\n" + lines * 10)
    almanac = (programs / "almanac", "--home", folder / "home")
    run(*almanac, "import", file)
    peer = duckdb.connect()
    peer.execute(
        "CREATE TABLE sales AS SELECT StockCode, Country, InvoiceDate::DATE AS day, Quantity, Quantity * UnitPrice AS revenue"
        " FROM read_csv(?, types = {'StockCode': 'VARCHAR', 'InvoiceNo': 'VARCHAR'})",
        [str(file)],
    )
    with subprocess.Popen([*almanac, "mcp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:

        def call(method: str, parameters: dict[str, object]) -> None:
            print(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": parameters}), file=server.stdin, flush=True)
            reply = json.loads(server.stdout.readline())
            assert "result" in reply and not reply["result"].get("isError"), reply

        def ask(query: dict[str, object]) -> None:
            call("tools/call", {"name": "query_demand", "arguments": {"measures": ["units", "revenue"], **query}})

        call("initialize", {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "bench", "version": "1"}})
        print(json.dumps({"jsonrpc": "2.0", "method": "notifications/initialized"}), file=server.stdin, flush=True)
        print(f"The first query, which lays out the columns: {milliseconds(lambda: ask({})):.0f} ms\n")
        print("| query | Almanac | DuckDB | ratio |\n| --- | --- | --- | --- |")
        for name, (query, sql) in CASES.items():
            rounds = [(milliseconds(lambda: ask(query)), milliseconds(lambda: peer.execute(sql).fetchall())) for _ in range(ROUNDS)]
            ours, theirs = map(statistics.median, zip(*rounds))
            print(f"| {name} | {ours:.0f} ms | {theirs:.0f} ms | {ours / theirs:.2f} |")
        server.stdin.close()


with tempfile.TemporaryDirectory() as scratch:
    main(Path(sys.argv[1]), Path(sys.argv[2]), Path(scratch))
