#!/usr/bin/env bash
# Times PDF extraction beside pdftotext, and how soon a folder is searchable. Needs bash 5 and poppler-utils.
# Usage: ALMANAC=PROGRAM benchmarks/pdf.sh [FOLDER [WORD]]

set -euo pipefail
export LC_ALL=C
root=$(cd "$(dirname "$0")/.." && pwd)
folder=${1:-$root/../shared/data/pdf}
word=${2:-results}
: "${ALMANAC:?Run this through scripts/bench pdf.}"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
milliseconds() { echo $((${EPOCHREALTIME/./} / 1000)); }

# What an import starts for each file. The reader ends if its input does, so the pipe is held open.
mkfifo "$scratch/input"
exec 3<>"$scratch/input"
ours() {
  { printf '{"file_name":"a.pdf","bytes":%d}\n' "$(wc -c <"$1")" && cat "$1"; } >&3 &
  "$ALMANAC" --read-one-file <&3 >"$scratch/ours"
}
theirs() { pdftotext -q "$1" "$scratch/theirs"; }

best_of_five() {
  for _ in 1 2 3 4 5; do
    local start=${EPOCHREALTIME/./}
    "$@"
    echo $(((${EPOCHREALTIME/./} - start) / 1000))
  done | sort -n | sed -n 1p
}

printf '%-32s %10s %12s\n' file 'almanac ms' 'pdftotext ms'
for file in "$folder"/*.pdf; do
  printf '%-32.32s %10d %12d\n' "${file##*/}" "$(best_of_five ours "$file")" "$(best_of_five theirs "$file")"
  grep -q '^{"Ok"' "$scratch/ours" || echo "${file##*/} was refused" >&2
done | awk '{ print; ours += $(NF - 1); theirs += $NF } END { printf "%-32s %10d %12d\n", "all", ours, theirs }'

almanac() { "$ALMANAC" --home "$scratch/home" "$@"; }
almanac doctor >/dev/null
files=("$folder"/*.pdf)
start=$(milliseconds)
almanac import "${files[@]}" >/dev/null &
import=$!
while kill -0 $import 2>/dev/null && [ "$(almanac list 2>/dev/null | wc -l)" -lt ${#files[@]} ]; do sleep 0.05; done
hits=$(almanac --json search "$word" --mode keyword --top-k 1000 | grep -o '"passage":' | wc -l)
echo "Searchable by keyword after $(($(milliseconds) - start)) ms: $hits of ${#files[@]} files hold \"$word\""
wait $import
echo "Embedded after $(($(milliseconds) - start)) ms"
