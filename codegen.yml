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
  test/support/generated/operations.ts:
    documents: test/operations/*.graphql
    plugins: [typescript, typescript-operations, typed-document-node]
