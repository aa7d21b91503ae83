"""Runs a program, and says what it took."""

import os
import subprocess
import time
from pathlib import Path
from typing import NamedTuple


class Run(NamedTuple):
    output: str
    seconds: float
    megabytes: float


def run(*command: str | Path) -> Run:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status != 0:
        raise SystemExit(f"Failed: {' '.join(map(str, command))}\n{output[:2000]}")
    return Run(output, seconds, usage.ru_maxrss / 1024)
