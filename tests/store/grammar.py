"""Parses a file of Oracle statements, one a line, with sqlfluff's grammar."""

import re
import sys

from sqlfluff.core import FluffConfig, Linter

# Clauses that Oracle documents and sqlfluff does not know, and what is parsed instead.
UNKNOWN = {
    r" INDEXTYPE IS .*": "",
    r"^CREATE VECTOR INDEX (.*) ORGANIZATION .*": r"CREATE INDEX \1",
    r" WITH (CHECK OPTION|READ ONLY)$": "",
    r"FETCH APPROX FIRST": "FETCH FIRST",
    r"OFFSET :b ROWS FETCH": "FETCH",
}


def shape(statement):
    """The same for statements that differ only in a test's names or the length of a list."""
    statement = re.sub(r"_[0-9a-f]{14}", "", statement, flags=re.IGNORECASE)
    return re.sub(r":b\d+(, :b\d+){15,}|:b\d+", ":b", statement.strip())


def main(path):
    linter = Linter(config=FluffConfig(overrides={"dialect": "oracle", "templater": "raw"}))
    with open(path, encoding="utf-8") as lines:
        statements = sorted({shape(line) for line in lines} - {"SET TRANSACTION READ ONLY"})
    failed = altered = 0
    for statement in statements:
        known = statement
        for unknown, nearest in UNKNOWN.items():
            known = re.sub(unknown, nearest, known)
        altered += known != statement
        for fault in linter.parse_string(known + ";\n").violations[:1]:
            failed += 1
            print(f"{statement[:200]}\n    {fault.desc()}")
    print(f"{len(statements) - failed} passed, {failed} failed")
    print(f"{altered} of the statements had a clause replaced that the grammar does not know.")
    return 1 if failed or not statements else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
