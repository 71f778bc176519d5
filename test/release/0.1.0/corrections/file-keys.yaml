- question: all pipeline tables
  at: body.data.tables.nodes.5.metaFile.problems.0
  now: 'shop/pipelines/gold/sales/pipeline.meta.yaml:2: the unknown key "colour" is ignored (known: description, owner, owners, tags, deprecation, terms, domain, certification, properties, synonyms, columns, urn, freshness)'
  reason: A file may have more keys than in the release.
