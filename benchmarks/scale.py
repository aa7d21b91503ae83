"""Times search over 100,000 and 1,000,000 made-up passages, beside LanceDB and exact search.

A passage is three sentences of a real abstract and one of another. Its vector is the first abstract's, pulled towards
the second's, with noise. So each abstract has many close variants, which is the hard case for an approximate search.
PASSAGES=100000 runs that size alone.
"""

import json
import os
import re
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from peers import Lance, MiniLM, read_lines
from timing import run

PASSAGES_PER_PAPER = 20
ROUNDS = 9
CORPORA = ("scifact/corpus.jsonl", "cisi/corpus.jsonl")
# Runs every query, and gives the seconds of each.
Timer = Callable[[], list[float]]


def make(programs: Path, data: Path, folder: Path, count: int) -> None:
    """Kept between runs. The home is moved into place last, so one that exists is whole."""
    folder.mkdir(parents=True, exist_ok=True)
    abstracts = [" ".join(paper["abstract"].split()) for file in CORPORA for paper in read_lines(data / file)]
    if not (kept := folder.parent / "abstracts.npy").exists():
        np.save(kept, MiniLM().each(abstracts))
    real, random = np.load(kept), np.random.default_rng(1)
    sentences = [re.split(r"(?<=[.?!]) ", abstract) for abstract in abstracts]
    with open(folder / "texts", "w") as texts, open(folder / "vectors", "wb") as vectors:
        for _ in range(count // 10_000):
            own, other = random.integers(len(real), size=(2, 10_000))
            mixed = real[own] + 0.4 * real[other] + random.normal(0, 0.02, (10_000, real.shape[1]))
            (mixed / np.linalg.norm(mixed, axis=1, keepdims=True)).astype("<f4").tofile(vectors)
            for first, second, start in zip(own, other, random.integers(1000, size=10_000)):
                at = start % max(1, len(sentences[first]) - 2)
                print(*sentences[first][at : at + 3], sentences[second][start % len(sentences[second])], file=texts)
    run(programs / "examples/bench_search", "load", folder / "draft", folder / "texts", folder / "vectors")
    (folder / "draft").rename(folder / "home")


def spread(seconds: list[float]) -> str:
    return f"median {np.median(seconds) * 1000:.1f} ms, p99 {np.quantile(seconds, 0.99) * 1000:.1f} ms"


def seconds_of(searches: dict) -> list[float]:
    return [result["seconds"] for result in searches["results"]]


def recall(found: list[list[str]], near: np.ndarray, vectors: np.ndarray) -> float:
    """Of the ten papers whose best passage is nearest, by exact search."""
    papers = [(part @ near.T).reshape(-1, PASSAGES_PER_PAPER, len(near)).max(axis=1) for part in np.split(vectors, 100)]
    exact = np.argsort(-np.concatenate(papers), axis=0)[:10].T
    return np.mean([len(set(map(int, ids)) & set(true)) / 10 for ids, true in zip(found, exact)])


def launch(programs: Path, home: Path) -> float:
    command = (programs / "almanac", "--home", home, "search", "how do libraries measure the use of journals")
    return statistics.median(run(*command).seconds for _ in range(9))


def main(programs: Path, data: Path) -> None:
    bench, program = programs.parent / "bench", programs / "examples/bench_search"
    run(programs / "almanac", "--home", bench / "empty", "doctor")
    asked = [query["text"] for query in read_lines(data / "scifact/queries.jsonl")]
    (queries := bench / "queries").write_text("\n".join(asked))
    near = np.array(json.loads(run(program, "embed", bench, queries).output)["vectors"], dtype="f4")
    for count in map(int, os.environ.get("PASSAGES", "100000 1000000").split()):
        folder = bench / str(count)
        if not (folder / "home").exists():
            make(programs, data, folder, count)
        # The first search builds the indexes.
        launched = launch(programs, folder / "home")

        def search(mode: str) -> dict:
            return json.loads(run(program, "search", folder / "home", mode, queries).output)

        hybrid, by_vector = search("hybrid"), search("vector")
        vectors = np.memmap(folder / "vectors", "<f4", "r").reshape(count, -1)
        print(f"{count:,} passages\n  hybrid: {spread(seconds_of(hybrid))}")
        print(f"  peak memory: {hybrid['peak_memory']}")
        print(f"  recall@10: {recall([it['ids'] for it in by_vector['results']], near, vectors):.3f}")
        print(f"  launch to first result: {launched:.3f} s, and {launch(programs, bench / 'empty'):.3f} s when empty")
        if count == 100_000:
            lance(folder, vectors, asked, near, lambda: seconds_of(search("hybrid")))


def time_lance(table: Lance, model: MiniLM, asked: list[str]) -> list[float]:
    taken = []
    for text in ["warm up", *asked]:
        start = time.perf_counter()
        table.search(text, model.batch([text])[0])
        taken.append(time.perf_counter() - start)
    return taken[1:]


def take_turns(almanac: Timer, peer: Timer) -> None:
    """A shared machine's speed drifts from minute to minute, so each ratio is of two runs that follow each other."""
    rounds = np.array([(almanac(), peer()) for _ in range(ROUNDS)])
    for name, quantile in (("median", 0.5), ("p99", 0.99)):
        own, other = np.quantile(rounds, quantile, axis=2).T * 1000
        ratios = own / other
        print(f"    {name} in {ROUNDS} turns: Almanac {np.median(own):.1f} ms, LanceDB {np.median(other):.1f} ms", end="")
        print(f"; ratio {np.median(ratios):.2f}, from {ratios.min():.2f} to {ratios.max():.2f}")


def lance(folder: Path, vectors: np.ndarray, asked: list[str], near: np.ndarray, almanac: Timer) -> None:
    model, texts = MiniLM(), (folder / "texts").read_text().split("\n")[:-1]
    for indexed in (False, True):
        table = Lance(folder / "lance", texts, np.array(vectors), indexed)
        taken = time_lance(table, model, asked)
        print(f"  LanceDB hybrid, {'with' if indexed else 'without'} its vector index: {spread(taken)}", flush=True)
        if indexed:
            take_turns(almanac, lambda: time_lance(table, model, asked))
        # Almanac too takes 200 passages, and gives the first ten papers among them.
        papers = [dict.fromkeys(str(row // PASSAGES_PER_PAPER) for row in table.nearest(it, 200)) for it in near]
        print(f"    recall@10: {recall([list(ids)[:10] for ids in papers], near, vectors):.3f}", flush=True)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
