// Figures as they are typed in the planner's locale. A number field would drop "50,000" without a word.

import { LOCALE } from "../parts/format";

export function figureToType(figure: number): string {
  return figure.toLocaleString(LOCALE, { useGrouping: false, maximumFractionDigits: 6, numberingSystem: "latn" });
}

/** In English, "1,200" is twelve hundred, and "1,2" is nothing. */
export function typedFigure(text: string): number | undefined {
  const [whole = "", fraction = "", ...rest] = text.trim().split(figureToType(0.5).charAt(1));
  const isWellFormed = /^(\d*|[1-9]\d{0,2}([,.'\s]\d{3})+)$/.test(whole) && /^\d*$/.test(fraction) && rest.length === 0;
  return isWellFormed && whole + fraction ? Number(`${whole.replace(/\D/g, "")}.${fraction}`) : undefined;
}
