// Cuts a model's sentence into text, emphasis and citation markers. Nothing that a model writes becomes HTML.

export type Piece = { type: "text" | "strong"; text: string } | { type: "marker"; n: number };

const SPECIAL = /\*\*(?<strong>[^*[\]]+)\*\*|[[【]\^?(?<numbers>\d+(?:\s*[,;]\s*\d+)*)[\]】]/g;

export function pieces(sentence: string): Piece[] {
  const text = sentence.replace(/^[*-] /, "• ").replace(/^#+ (.*)/, "**$1**");
  const found: Piece[] = [];
  let end = 0;
  for (const { 0: whole, index, groups } of text.matchAll(SPECIAL)) {
    found.push({ type: "text", text: text.slice(end, index) });
    if (groups?.strong) found.push({ type: "strong", text: groups.strong });
    for (const n of groups?.numbers?.split(/[,;]/) ?? []) found.push({ type: "marker", n: Number(n) });
    end = index + whole.length;
  }
  return [...found, { type: "text", text: text.slice(end) }];
}
