import js from "@eslint/js";

const asMarkup = ["innerHTML", "outerHTML", "insertAdjacentHTML", "write"]
  .map((property) => ({ property, message: "Text from a program must stay text." }));

export default [
  js.configs.recommended,
  /* tsc knows the browser's names and those that the player's files share. */
  { rules: { "no-undef": "off", eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["app/web/player/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-eval": "error", "no-new-func": "error", "no-restricted-properties": ["error", ...asMarkup] },
  },
];
