import { MediaQuery } from "svelte/reactivity";

export type ThemeChoice = "system" | "light" | "dark";

const systemIsDark = new MediaQuery("prefers-color-scheme: dark");
const saved = localStorage.getItem("theme");

export const theme = $state<{ choice: ThemeChoice }>({
  choice: saved === "light" || saved === "dark" ? saved : "system",
});

export function isDark(): boolean {
  return theme.choice === "system" ? systemIsDark.current : theme.choice === "dark";
}

export function applyTheme(): void {
  document.documentElement.dataset.theme = isDark() ? "dark" : "light";
  localStorage.setItem("theme", theme.choice);
}
