import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores(["dist", "**/generated", "guildhall-data"]),
  js.configs.recommended,
  typescript.configs.strict,
  {
    languageOptions: {
      globals: { process: "readonly", console: "readonly", module: "readonly", setImmediate: "readonly" },
    },
    rules: {
      eqeqeq: "error",
      // A feature adds its events to an interface by extending it.
      "@typescript-eslint/no-empty-object-type": ["error", { allowWithName: "^DomainEvents$" }],
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
      "@typescript-eslint/no-extraneous-class": ["error", { allowWithDecorator: true }],
    },
  },
  {
    files: ["src/**/*.{ts,tsx}"],
    extends: [typescript.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "MemberExpression[property.name=/^\\$(queryRaw|executeRaw)$/]",
          message: "Use Prisma Client, or a typed statement in a *.sql.ts file.",
        },
        {
          selector:
            "ClassDeclaration:has(Decorator[expression.callee.name=/^(InputType|ArgsType)$/]):not(:has(TSClassImplements))",
          message: "An input implements OnlyFieldsOf, so that a field which nothing handles does not compile.",
        },
      ],
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-unnecessary-condition": ["error", { allowConstantLoopConditions: true }],
      "@typescript-eslint/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
    },
  },
  // Kysely's helpers are made to be destructured.
  { files: ["src/**/*.sql.ts"], rules: { "@typescript-eslint/unbound-method": "off" } },
);
