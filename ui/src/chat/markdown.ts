// A model's Markdown as a tree for Svelte to draw, with each run of text tied to its checked sentence.
// Nothing that a model writes becomes HTML, an image or a link.

import { Marked, type MarkedToken, type Token } from "marked";
import type { Claim } from "../types/Claim";

export type Piece = { type: "text"; text: string; styles: string[] } | { type: "marker"; n: number };

/** What one sentence has in one paragraph or cell. */
export interface Run {
  claim: Claim;
  pieces: Piece[];
}

export type Block =
  | { type: "paragraph" | "heading" | "code"; runs: Run[] }
  | { type: "quote"; blocks: Block[] }
  | { type: "list"; start: number | undefined; items: Block[][] }
  | { type: "table"; isRight: boolean[]; head: Run[][]; rows: Run[][][] }
  | { type: "rule" };

const MARKER = /[[【]\^?(?:sources? ?)?(\d+(?: ?(?:[,;–-]|and) ?(?:source ?)?\d+)*)(?:†[^】\]\n]*)?[\]】]/gi;
/** Markdown drops what follows a row's last cell. */
const AFTER_ROW = new RegExp(`\\|((?:\\s*${MARKER.source})+)$`, "i");
const FIGURE = /^[+−-]?\p{Sc}?[+−-]?[\d.,]+ ?%?$/u;

const never = (): undefined => undefined;
/** Without these, their text stays as it was written. `[1]: …` would else vanish, and "~5 to ~9" be struck out. */
const parser = new Marked({
  gfm: true,
  tokenizer: {
    html: never,
    tag: never,
    def: never,
    link: never,
    reflink: never,
    autolink: never,
    url: never,
    del: never,
  },
});

export function blocksOf(claims: Claim[]): Block[] {
  return new Reader(claims).blocks();
}

/** Tokens have no positions, so each word is looked for in the source, onwards from the one before. */
class Reader {
  readonly #claims: Claim[];
  readonly #ends: number[] = [];
  #source = "";
  #at = 0;
  #current = 0;

  constructor(claims: Claim[]) {
    this.#claims = claims;
    for (const { gap, text } of claims) {
      this.#source += gap + text.replace(AFTER_ROW, (_, markers: string) => `${markers.replace(/\s+/g, " ")} |`);
      this.#ends.push(this.#source.length);
    }
  }

  blocks(tokens: Token[] = parser.lexer(this.#source)): Block[] {
    return (tokens as MarkedToken[]).flatMap((token): Block | Block[] => {
      switch (token.type) {
        case "space":
          return [];
        case "hr":
          return { type: "rule" };
        case "blockquote":
          return { type: "quote", blocks: this.blocks(token.tokens) };
        case "list": {
          const items = token.items.map((item) => this.blocks(item.tokens));
          return { type: "list", start: token.ordered ? Number(token.start) : undefined, items };
        }
        case "table": {
          const isFigures = (column: number): boolean =>
            token.rows.every((row) =>
              FIGURE.test(row[column]?.text.replace(MARKER, "").replaceAll("*", "").trim() || "0"),
            );
          const isRight = token.align.map((align, column) => align === "right" || (!align && isFigures(column)));
          const head = token.header.map((cell) => this.#runs(cell.tokens));
          const rows = token.rows.map((row) => row.map((cell) => this.#runs(cell.tokens)));
          return { type: "table", isRight, head, rows };
        }
        case "code":
          return { type: "code", runs: this.#add([], token.text, []) };
        default: {
          const inline = ("tokens" in token ? token.tokens : undefined) ?? [token];
          return { type: token.type === "heading" ? "heading" : "paragraph", runs: this.#runs(inline) };
        }
      }
    });
  }

  #runs(tokens: Token[], runs: Run[] = [], styles: string[] = []): Run[] {
    for (const token of tokens as MarkedToken[]) {
      if (token.type === "strong" || token.type === "em") this.#runs(token.tokens, runs, [...styles, token.type]);
      else if (token.type === "codespan") this.#add(runs, token.text, [...styles, "code"]);
      else if (token.type === "escape") this.#add(runs, token.text, styles);
      else this.#add(runs, token.type === "br" ? "\n" : token.raw, styles);
    }
    return runs;
  }

  #add(runs: Run[], text: string, styles: string[]): Run[] {
    for (const [word, numbers] of text.matchAll(new RegExp(`${MARKER.source}|\\s+|[^\\s[【]+|.`, "gi"))) {
      const claim = this.#claimOf(word.trim());
      if (!claim) continue;
      if (runs.at(-1)?.claim !== claim) runs.push({ claim, pieces: [] });
      const pieces = runs.at(-1)?.pieces ?? [];
      const last = pieces.at(-1);
      if (numbers) pieces.push(...cited(numbers, claim).map((n): Piece => ({ type: "marker", n })));
      else if (last?.type === "text" && last.styles === styles) last.text += word;
      else pieces.push({ type: "text", text: word, styles });
    }
    return runs;
  }

  #claimOf(word: string): Claim | undefined {
    const found = word ? this.#source.indexOf(word, this.#at) : -1;
    if (found >= 0) {
      this.#at = found + word.length;
      while (found >= (this.#ends[this.#current] ?? Infinity)) this.#current += 1;
    }
    return this.#claims[this.#current];
  }
}

/** `[1-3]` stands for 2 as well. */
function cited(numbers: string, claim: Claim): number[] {
  return [...numbers.matchAll(/(\d+)(?: ?[–-] ?(\d+))?/g)].flatMap(([, first, last]) => {
    if (last === undefined) return [Number(first)];
    const between = claim.citations.map(({ n }) => n).filter((n) => n > Number(first) && n < Number(last));
    return [Number(first), ...between, Number(last)];
  });
}
