"""Scores search and answers on labelled data, beside BM25, MiniLM and LanceDB."""

import json
import re
import sys
from pathlib import Path

import numpy as np
from peers import Lance, MiniLM, Record, bm25, read_lines, write_lines
from timing import run

MODES = ("keyword", "vector", "hybrid", "graph")


class Home:
    """Kept between runs, since importing again changes nothing."""

    def __init__(self, programs: Path, name: str, file: Path, kind: str) -> None:
        self.folder = programs.parent / "bench" / name
        self.command = (programs / "almanac", "--home", self.folder, "--json")
        run(*self.command, "import", file, "--as", kind)

    def each(self, texts: list[str], *arguments: str) -> list[Record]:
        queries = write_lines(self.folder / "queries.jsonl", [{"id": n, "text": text} for n, text in enumerate(texts)])
        return [json.loads(line) for line in run(*self.command, *arguments, "--queries", queries).output.split("\n")[:-1]]

    def ids(self, texts: list[str], *arguments: str) -> list[list[str]]:
        return [[hit["id"] for hit in result["hits"]] for result in self.each(texts, "search", *arguments)]


def show(measure: str, figures: dict[str, float]) -> None:
    print(f"| {measure} | " + ", ".join(f"{name} {figure:.3f}" for name, figure in figures.items()) + " |", flush=True)


def best(scores: np.ndarray, ids: list[str], count: int) -> list[list[str]]:
    return [[ids[at] for at in row] for row in np.argsort(-scores, axis=1)[:, :count]]


def ndcg(found: list[str], relevant: set[str]) -> float:
    gains = 1 / np.log2(np.arange(10) + 2)
    return sum(gain for gain, id in zip(gains, found) if id in relevant) / gains[: len(relevant)].sum()


def ranking(home: Home, folder: Path, model: MiniLM) -> None:
    papers, queries = read_lines(folder / "corpus.jsonl"), read_lines(folder / "queries.jsonl")
    judged = [line.split("\t") for line in (folder / "qrels.tsv").read_text().splitlines()]
    relevant = [{row[1] for row in judged if row[0] == query["id"]} for query in queries]
    ids, texts = [paper["id"] for paper in papers], [f"{paper['title']}. {paper['abstract']}" for paper in papers]
    asked = [query["text"] for query in queries]
    vectors, near = model.each(texts), model.each(asked)
    scores = {"BM25": bm25(texts, asked), "MiniLM": near @ vectors.T}
    scores["their rank fusion"] = sum(1 / (61 + np.argsort(np.argsort(-it, axis=1), axis=1)) for it in scores.values())
    found = {mode: home.ids(asked, "--mode", mode, "--top-k", "10") for mode in MODES}
    found |= {name: best(it, ids, 10) for name, it in scores.items()}
    lance = Lance(home.folder / "lance", texts, vectors, indexed=False)
    found["LanceDB hybrid"] = [[ids[row] for row in lance.search(*query)] for query in zip(asked, near)]
    show(f"nDCG@10, {folder.name}", {name: np.mean(list(map(ndcg, it, relevant))) for name, it in found.items()})


def conversations(programs: Path, folder: Path, model: MiniLM) -> None:
    """Each conversation is one planner's history, in a home of its own."""
    sessions, questions = read_lines(folder / "conversations.jsonl"), read_lines(folder / "questions.jsonl")
    hits: dict[str, list[bool]] = {}
    for name in sorted({session["conversation"] for session in sessions}):
        own = [session for session in sessions if session["conversation"] == name]
        turns = [{**turn, "thread": str(it["session"]), "date": it["date"]} for it in own for turn in it["turns"]]
        home = Home(programs, name, write_lines(programs.parent / "bench/turns.jsonl", turns), "conversations")
        labelled = [it for it in questions if it["conversation"] == name and it["category"] < 5 and it["evidence"]]
        ids, texts = [turn["id"] for turn in turns], [f"{turn['speaker']}: {turn['text']}" for turn in turns]
        asked = [question["question"] for question in labelled]
        for side, found in {
            "hybrid": home.ids(asked, "--in", "conversations", "--top-k", "5"),
            "BM25": best(bm25(texts, asked), ids, 5),
            "MiniLM": best(model.each(asked) @ model.each(texts).T, ids, 5),
        }.items():
            hits.setdefault(side, []).extend(bool(set(it) & set(q["evidence"])) for it, q in zip(found, labelled))
    show("evidence in the top 5, locomo", {side: np.mean(it) for side, it in hits.items()})


def answers(homes: dict[str, Home], data: Path) -> None:
    asked = {name: [query["text"] for query in read_lines(data / name / "queries.jsonl")] for name in homes}
    for name, other in zip(homes, reversed(homes)):
        own, foreign = (homes[name].each(asked[source], "ask") for source in (name, other))
        answered, declined = np.mean([it["found"] for it in own]), np.mean([not it["found"] for it in foreign])
        show(f"`found`, {name}", {"its own answered": answered, "the other's declined": declined})
        if name == "scifact":
            quotes(dict(zip(asked[name], own)), data / name)


def quotes(turns: dict[str, Record], folder: Path) -> None:
    """Among the answers that cite a labelled abstract: does the sentence that the quote opens with stand in the label?"""
    abstracts = {paper["id"]: paper["abstract"] for paper in read_lines(folder / "corpus.jsonl")}
    right: dict[str, list[bool]] = {}
    for pair in read_lines(folder / "evidence.jsonl"):
        for citation in [it for it in turns[pair["claim"]]["citations"] if it["id"] == pair["doc"]][:1]:
            sentences, quoted = (re.split(r"(?<=[.?!])\s+(?=[A-Z])", it) for it in (abstracts[pair["doc"]], citation["quote"]))
            chosen = {"quoted": quoted[0], "first sentence": sentences[0]}
            chosen["BM25's best"] = sentences[bm25(sentences, [pair["claim"]])[0].argmax()]
            for side, sentence in chosen.items():
                right.setdefault(side, []).append(any(sentence in it or it in sentence for it in pair["sentences"]))
    show(f"the sentence is evidence, of {len(right['quoted'])}", {side: np.mean(it) for side, it in right.items()})


def main(programs: Path, data: Path) -> None:
    homes = {name: Home(programs, name, data / name / "corpus.jsonl", "papers") for name in ("scifact", "cisi")}
    model = MiniLM()
    print("| measure | figures |\n|---|---|")
    for name, home in homes.items():
        ranking(home, data / name, model)
    conversations(programs, data / "locomo", model)
    answers(homes, data)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
