"""Times the embedding model beside onnxruntime on the same cores, and compares it with the unquantised model."""

import json
import os
import sys
import time
import urllib.request
from collections.abc import Callable
from pathlib import Path

import numpy as np
from peers import MiniLM, read_lines
from timing import run

ROUNDS = 3
REFERENCE = "/Xenova/all-MiniLM-L6-v2/resolve/main/onnx/model.onnx"


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main(programs: Path, data: Path) -> None:
    folder = programs.parent / "bench"
    run(programs / "almanac", "--home", folder / "empty", "doctor")
    papers = [paper for name in ("scifact", "cisi") for paper in read_lines(data / name / "corpus.jsonl")[:150]]
    texts = sorted((" ".join(f"{paper['title']}. {paper['abstract']}".split()) for paper in papers), key=len)
    (folder / "texts").write_text("\n".join(texts))
    single, shared = MiniLM(), MiniLM(threads=os.cpu_count())
    taken: dict[str, list[float]] = {}
    for _ in range(ROUNDS):
        ours = json.loads(run(programs / "examples/bench_search", "embed", folder, folder / "texts").output)
        for side, it in {
            "Almanac": ours["seconds"],
            "onnxruntime, a text to a core": seconds(lambda: single.each(texts)),
            "onnxruntime, sorted batches of 16": seconds(
                lambda: [shared.batch(texts[at : at + 16]) for at in range(0, len(texts), 16)]
            ),
        }.items():
            taken.setdefault(side, []).append(it)
    for side, it in taken.items():
        print(f"{side}: {len(texts) / np.median(it):.0f} passages a second")

    if not (weights := folder / "reference.onnx").exists():
        urllib.request.urlretrieve(os.environ.get("HF_ENDPOINT", "https://huggingface.co") + REFERENCE, weights)
    cosines = (np.array(ours["vectors"]) * MiniLM(weights=weights).each(texts)).sum(axis=1)
    print(f"Cosine to the unquantised model: mean {cosines.mean():.3f}, least {cosines.min():.3f}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
