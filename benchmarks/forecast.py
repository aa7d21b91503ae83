"""Scores Almanac's forecast and statsforecast's on held-out periods."""

import os

# Set before numpy loads, so that both sides get one core.
for pool in ("OMP", "OPENBLAS", "MKL", "NUMBA", "RAYON"):
    os.environ[f"{pool}_NUM_THREADS"] = "1"

import argparse
import csv
import json
import resource
import subprocess
import time
import warnings
from pathlib import Path

import numpy as np

SERVICE = 0.9
PEERS = ("AutoETS", "AutoTheta")

Result = tuple[np.ndarray, np.ndarray, float]


def read(path: Path) -> list[np.ndarray]:
    items: dict[str, list[float]] = {}
    with open(path, newline="") as file:
        for row in csv.DictReader(file):
            items.setdefault(row["item"], []).append(float(row["quantity"]))
    return [np.array(values) for values in items.values()]


def almanac(program: Path, histories: list[np.ndarray], season: int, horizon: int) -> Result:
    """Means, quantiles of the total, and processor seconds, which here include reading and printing."""
    lines = "\n".join(" ".join(map(str, values)) for values in histories)
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [program, str(season), str(horizon), str(SERVICE)]
    output = subprocess.run(command, input=lines, stdout=subprocess.PIPE, text=True, check=True).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    rows = np.loadtxt(output.splitlines(), ndmin=2)
    return rows[:, 1:], rows[:, 0], after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def peer(name: str, histories: list[np.ndarray], season: int, horizon: int, with_quantiles: bool) -> Result:
    """The same from statsforecast. It has no quantile of a total, so its periods' margins are added in squares."""
    from statsforecast import models

    warnings.simplefilter("ignore")

    def forecast(values: np.ndarray) -> dict[str, np.ndarray]:
        model = getattr(models, name)(season_length=season if len(values) >= 2 * season else 1)
        return model.forecast(values, horizon, level=[80] if with_quantiles else None)

    forecast(histories[0])  # Start-up is not timed.
    start = time.process_time()
    results = [forecast(values) for values in histories]
    seconds = time.process_time() - start
    means = np.maximum([result["mean"] for result in results], 0)
    margins = np.array([np.linalg.norm(r["hi-80"] - r["mean"]) if with_quantiles else np.nan for r in results])
    return means, means.sum(axis=1) + margins, seconds


def report(name: str, side: str, result: Result, histories: list[np.ndarray], actual: np.ndarray, lag: int) -> None:
    means, quantiles, seconds = result
    scales = np.array([np.abs(values[lag:] - values[:-lag]).mean() for values in histories])
    varies = scales > 0
    mase = (np.abs(means - actual).mean(axis=1)[varies] / scales[varies]).mean()
    short = actual.sum(axis=1) - quantiles
    loss = np.maximum(SERVICE * short, (SERVICE - 1) * short).mean()
    spread = "- | -" if np.isnan(loss) else f"{(short <= 0).mean():.1%} | {loss:.3f}"
    print(f"| {name} | {side} | {mase:.3f} | {spread} | {seconds:.2f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder of the release build")
    parser.add_argument("data", type=Path, help="the folder that holds series/")
    
    parser.add_argument("--no-peers", action="store_true", help="measure Almanac alone, which takes seconds")
    arguments = parser.parse_args()

    seconds = dict.fromkeys(("Almanac", *PEERS), 0.0)
    print("| set | forecast | MASE | covered at 0.90 | quantile loss | processor seconds |\n|---|---|---|---|---|---|")
    for name, about in json.loads((arguments.data / "series/sets.json").read_text()).items():
        season, horizon = about["season_length"], about["test_horizon"]
        series = read(arguments.data / "series" / about["file"])
        histories = [values[:-horizon] for values in series]
        actual = np.array([values[-horizon:] for values in series])
        for side in ("Almanac", *(() if arguments.no_peers else PEERS)):
            if side == "Almanac":
                result = almanac(arguments.programs / "examples/holdout", histories, season, horizon)
            else:
                result = peer(side, histories, season, horizon, with_quantiles=name == "carparts")
            seconds[side] += result[2]
            report(name, side, result, histories, actual, season if name == "m3_monthly" else 1)
    if not arguments.no_peers:
        print(f"\nAlmanac is {seconds['AutoETS'] / seconds['Almanac']:.0f} times as fast as AutoETS.")


if __name__ == "__main__":
    main()
