import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", ".cache/", "build/", "dist/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
  { files: ["**/*.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["device/**/*.js"],
    rules: {
      "no-restricted-syntax": [
        "error",
        { selector: "TemplateLiteral TemplateLiteral", message: "The page's minifier mangles nested templates." },
        {
          selector: "ArrowFunctionExpression > CallExpression.body > MemberExpression > Literal[regex.pattern=/ /]",
          message: "The page's minifier drops the spaces of a pattern that follows an arrow. Name the pattern.",
        },
        {
          selector: "AssignmentExpression[left.property.name=/^on[a-z]+$/][right.body.type='LogicalExpression']",
          message: "Such a handler cancels its event by returning false. Use addEventListener.",
        },
      ],
    },
  },
];
