import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import svelte from "eslint-plugin-svelte";
import globals from "globals";
import ts from "typescript-eslint";

export default defineConfig(
  { ignores: ["target", "gen", "ui/dist"] },
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  { files: ["ui/src/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["ui/src/**/*.svelte", "ui/src/**/*.svelte.ts"],
    languageOptions: { parserOptions: { parser: ts.parser } },
  },
  {
    files: ["ui/src/**/*.{ts,svelte}"],
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  { files: ["tests/**", "benchmarks/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
);
