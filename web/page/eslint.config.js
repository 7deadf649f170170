import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  { ignores: ["eslint.config.js"] },
  js.configs.recommended,
  ...typescript.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      eqeqeq: "error",
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      // Node's test runner waits for these itself.
      "@typescript-eslint/no-floating-promises": [
        "error",
        {
          allowForKnownSafeCalls: [
            { from: "package", package: "node:test", name: ["describe", "it"] },
          ],
        },
      ],
      // What comes from a file or a link stays text.
      "no-restricted-syntax": [
        "error",
        {
          selector: "[name=/^(innerHTML|insertAdjacentHTML|dangerouslySetInnerHTML)$/]",
          message: "Make elements, so that a user's text can never become markup.",
        },
      ],
    },
  },
];
