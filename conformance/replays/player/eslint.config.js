import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  // The page's scripts are joined into one, so they are not modules.
  { files: ["page/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
