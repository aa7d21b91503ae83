// Finds words in a page by their letters alone, since pdf.js and Almanac differ in spaces, hyphens and ligatures.

export type Span = readonly [start: number, end: number];

/** A shorter piece of a quote could stand anywhere. */
const SHORTEST_PIECE = 12;

export class Letters {
  readonly letters: string;
  /** Where each of them stands in the text. */
  readonly #places: number[] = [];

  constructor(readonly text: string) {
    const kept: string[] = [];
    // Not modifier letters, which TeX draws as accents.
    for (const { 0: letter, index } of text.matchAll(/[\p{Lu}\p{Ll}\p{Lo}\p{N}]/gu)) {
      const plain = letter < "\x80" ? letter : letter.normalize("NFKD").replace(/\p{M}/gu, "").replace("ı", "i");
      for (const unit of plain.toLowerCase().split("")) {
        kept.push(unit);
        this.#places.push(index);
      }
    }
    this.letters = kept.join("");
  }

  /** Every place where the letters of `sought` stand. */
  find(sought: string): Span[] {
    const { letters } = new Letters(sought);
    const found: Span[] = [];
    let at = letters ? this.letters.indexOf(letters) : -1;
    for (; at >= 0; at = this.letters.indexOf(letters, at + letters.length)) found.push(this.#span(at, letters.length));
    return found;
  }

  /** A quote's letters, in pieces where a footnote or a figure stands between, and those left for the next page. */
  locate(letters: string): { spans: Span[]; rest: string } {
    const spans: Span[] = [];
    let [start, end, after] = [0, 0, 0];
    while (start < letters.length) {
      const [at, length] = this.#longest(letters.slice(start), after);
      const endsIt = start + length === letters.length && start === end;
      const isLong = length >= (start === end ? 1 : 2) * SHORTEST_PIECE;
      if (endsIt || isLong) {
        spans.push(this.#span(at, length));
        [start, end, after] = [start + length, start + length, at + length];
      } else {
        start += 1;
      }
    }
    return { spans, rest: letters.slice(end) };
  }

  /** Where the longest start of `letters` stands, and how long it is; from `after` on, if it stands there. */
  #longest(letters: string, after: number): Span {
    let [low, high] = [0, letters.length];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.letters.includes(letters.slice(0, middle))) low = middle;
      else high = middle - 1;
    }
    const later = this.letters.indexOf(letters.slice(0, low), after);
    return [later < 0 ? this.letters.indexOf(letters.slice(0, low)) : later, low];
  }

  #span(at: number, length: number): Span {
    return [this.#places[at] ?? 0, (this.#places[at + length - 1] ?? 0) + 1];
  }
}
