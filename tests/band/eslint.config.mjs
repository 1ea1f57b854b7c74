// Lints the watch app as the JavaScript that Espruino runs, and its stand-in as Node.
import { createRequire } from "node:module";

const js = createRequire(new URL("../../clients/vscode/", import.meta.url))("@eslint/js");

const named = (names) => Object.fromEntries(names.split(" ").map((name) => [name, "readonly"]));
const TIMERS = "setTimeout clearTimeout setInterval clearInterval";
const BEYOND_ESPRUINO = ["ObjectPattern", "ArrayPattern", "AssignmentPattern", "SpreadElement"];

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-use-before-define": "error", "prefer-const": "error" } },
  {
    files: ["**/*.app.js"],
    languageOptions: {
      ecmaVersion: 2015,
      sourceType: "script",
      globals: named(
        `Bangle Bluetooth BTN1 E NRF atob g getTime global require setWatch ${TIMERS}`,
      ),
    },
    rules: { "no-restricted-syntax": ["error", ...BEYOND_ESPRUINO] },
  },
  { files: ["**/*.mjs"], languageOptions: { globals: named("Buffer URL atob process") } },
];
