// pdf.js, with its worker, fonts and decoders served from the app itself. It is loaded when a PDF is first opened.

import { getDocument, type PDFDocumentLoadingTask, PDFWorker } from "pdfjs-dist/legacy/build/pdf.mjs";
import Worker from "pdfjs-dist/legacy/build/pdf.worker.min.mjs?worker";

export { TextLayer } from "pdfjs-dist/legacy/build/pdf.mjs";

const ASSETS = Object.entries(
  import.meta.glob<string>("../../../node_modules/pdfjs-dist/{cmaps,standard_fonts,wasm}/*.{bcmap,pfb,ttf,wasm}", {
    query: "?url",
    import: "default",
    eager: true,
    exhaustive: true,
  }),
);

async function asset(name: string): Promise<Uint8Array> {
  const url = ASSETS.find(([path]) => path.endsWith(`/${name}`))?.[1];
  if (!url) throw new Error(`pdf.js has no ${name}`);
  return new Uint8Array(await (await fetch(url)).arrayBuffer());
}

class Files {
  fetch = ({ filename }: { filename: string }): Promise<Uint8Array> => asset(filename);
}

class CharacterMaps {
  fetch = async ({ name }: { name: string }): Promise<object> => ({
    cMapData: await asset(`${name}.bcmap`),
    isCompressed: true,
  });
}

const worker = PDFWorker.create({ port: new Worker() });

/** Only pages and their text are drawn: no script, form or link of the file's is ever live. */
export function open(data: ArrayBuffer): PDFDocumentLoadingTask {
  return getDocument({
    data,
    worker,
    isEvalSupported: false,
    useWorkerFetch: false,
    CMapReaderFactory: CharacterMaps,
    StandardFontDataFactory: Files,
    WasmFactory: Files,
  });
}
