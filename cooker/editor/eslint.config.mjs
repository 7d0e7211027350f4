import typescript from "typescript-eslint";

export default [
  ...typescript.configs.strict,
  {
    rules: {
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }],
      // Text from a user's file must stay text.
      "no-restricted-syntax": [
        "error",
        "AssignmentExpression > MemberExpression.left[property.name=/^(inner|outer)HTML$/]",
        "CallExpression[callee.property.name='insertAdjacentHTML']",
      ],
    },
  },
];
