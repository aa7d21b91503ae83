/** A test of whether a row's texts hold every word that was typed, in any order and case. */
export function matcher(search: string): (...texts: (string | null)[]) => boolean {
  const words = search.toLowerCase().split(/\s+/);
  return (...texts) => {
    const text = texts.join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  };
}
