import typescript from "typescript-eslint";

export default [
  ...typescript.configs.recommended,
  // Emscripten runs this file as a CommonJS fragment.
  { files: ["**/node-system.js"], rules: { "@typescript-eslint/no-require-imports": "off" } },
];
