import { asError } from "../api";
import type { Effects } from "../types/Effects";

const PAUSE_MS = 200;

export interface Preview {
  readonly effects: Effects | undefined;
  /** The words have changed since, so what is shown is not to be acted on. */
  readonly isStale: boolean;
  readonly problem: string | undefined;
}

/** What the words would do, asked at each pause in typing: first their reading, and then the slower draft. */
export function preview(
  words: () => string | undefined,
  ask: (words: string, drafted: boolean) => Promise<Effects>,
): Preview {
  let shown = $state.raw<{ words: string; effects?: Effects; problem?: string }>();
  /** One at a time, so that a large catalogue is not drafted for words that are gone. */
  let asking: Promise<unknown> = Promise.resolve();

  $effect(() => {
    const typed = words()?.trim();
    if (!typed) return void (shown = undefined);
    let wanted = true;
    const show = async (drafted: boolean): Promise<void> => {
      if (!wanted) return;
      const result = await ask(typed, drafted).then(
        (effects) => ({ effects }),
        (thrown: unknown) => ({ problem: asError(thrown).message }),
      );
      if (wanted) shown = { words: typed, ...result };
    };
    const timer = setTimeout(() => void show(false).then(() => (asking = asking.then(() => show(true)))), PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  });

  return {
    get effects(): Effects | undefined {
      return shown?.effects;
    },
    get isStale(): boolean {
      return shown?.words !== words()?.trim();
    },
    get problem(): string | undefined {
      return shown?.problem;
    },
  };
}

/** The drafted effects if they are still of the same rules, and else the quick ones, which are never behind. */
export function fullest<Quick extends Effects>(quick: Quick, drafted: Effects | undefined): Effects {
  const meaning = ({ sentences }: Effects): string =>
    JSON.stringify(sentences.map(({ sentence, rules, suggestion }) => [sentence, rules, suggestion?.rules]));
  return drafted && meaning(drafted) === meaning(quick) ? drafted : quick;
}
