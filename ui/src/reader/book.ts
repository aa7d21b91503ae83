// An open PDF, and the places in it that are marked.

import type { PDFDocumentProxy } from "pdfjs-dist";
import type { TextContent } from "pdfjs-dist/types/src/display/api";
import { Letters, type Span } from "./letters";

export interface Place {
  page: number;
  span: Span;
}

export interface Highlight extends Place {
  kind: "quote" | "match" | "current";
}

export class Book {
  readonly #texts = new Map<number, Promise<[TextContent, Letters]>>();

  constructor(
    readonly pdf: PDFDocumentProxy,
    /** The first page's, in points. It stands in for the pages that are not drawn yet. */
    readonly size: { width: number; height: number },
  ) {}

  text(page: number): Promise<[TextContent, Letters]> {
    const read = async (): Promise<[TextContent, Letters]> => {
      const content = await (await this.pdf.getPage(page)).getTextContent();
      return [content, new Letters(content.items.map((item) => ("str" in item ? item.str : "")).join(""))];
    };
    const text = this.#texts.get(page) ?? read();
    this.#texts.set(page, text);
    return text;
  }

  /** A quote starts on its page, and may end on the next. */
  async locate(quote: string, first: number): Promise<Place[]> {
    const places: Place[] = [];
    let left = new Letters(quote).letters;
    for (const page of [first, first + 1].filter((page) => page <= this.pdf.numPages)) {
      if (!left) break;
      const { spans, rest } = (await this.text(page))[1].locate(left);
      places.push(...spans.map((span) => ({ page, span })));
      left = rest;
    }
    return places;
  }

  async find(words: string, isWanted: () => boolean): Promise<Place[]> {
    const places: Place[] = [];
    for (let page = 1; words.trim() && page <= this.pdf.numPages && isWanted(); page++) {
      places.push(...(await this.text(page))[1].find(words).map((span) => ({ page, span })));
    }
    return places;
  }
}
