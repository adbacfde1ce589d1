import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["dist"] },
  js.configs.recommended,
  {
    files: ["src/**/*.ts"],
    extends: [typescript.configs.strictTypeChecked, typescript.configs.stylisticTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      eqeqeq: "error",
    },
  },
  {
    // Everything else must run in a browser too.
    files: ["src/**/*.ts"],
    ignores: ["src/adapter/node.ts"],
    rules: {
      "no-restricted-globals": ["error", "process", "Buffer", "require", "global", "setImmediate"],
      "no-restricted-imports": ["error", { patterns: [{ regex: "^(?!\\.|@noble/)" }] }],
    },
  },
);
