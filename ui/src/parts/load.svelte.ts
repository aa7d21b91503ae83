import { asError } from "../api";
import { toasts } from "../app/toasts.svelte";

export interface Loaded<T> {
  readonly value: T | undefined;
}

/**
 * Calls `fetch` again whenever state that it reads changes. The last value stays while the next loads, and a slow
 * reply never overwrites a newer one. `fetch` may return nothing to skip a turn.
 */
export function load<T>(fetch: () => Promise<T> | undefined): Loaded<T> {
  let value = $state.raw<T>();
  $effect(() => {
    let wanted = true;
    fetch()?.then(
      (fetched) => wanted && (value = fetched),
      (thrown: unknown) => wanted && toasts.fail(asError(thrown).message),
    );
    return () => (wanted = false);
  });
  return {
    get value(): T | undefined {
      return value;
    },
  };
}
