schema: ../../schema/schema.graphql
documents: ../../schema/operations/*.graphql
emitLegacyCommonJSImports: false
generates:
  generated/:
    preset: client
    presetConfig:
      fragmentMasking: false
    config:
      enumsAsTypes: true
      useTypeImports: true
      strictScalars: true
      scalars:
        DateTime: string
        JSON: unknown
