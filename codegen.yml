schema: schema.graphql
config:
  strictScalars: true
  scalars:
    DateTime: string
    LocalDate: string
    TimeZone: string
  enumsAsTypes: true
  useTypeImports: true
  onlyOperationTypes: true
  documentVariableSuffix: ""
generates:
  src/web/generated/operations.ts:
    documents: [src/web/**/*.graphql, "!src/web/playground/**"]
    plugins: [typescript, typescript-operations, typed-document-node]
  src/web/generated/possible-types.ts:
    plugins: [fragment-matcher]
  test/support/generated/operations.ts:
    documents: test/operations/*.graphql
    plugins: [typescript, typescript-operations, typed-document-node]
