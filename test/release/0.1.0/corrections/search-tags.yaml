- question: search for a name
  at: body.data.search.tags
  now:
    - { value: pii, count: 3 }
    - { value: core, count: 2 }
    - { value: key, count: 2 }
    - { value: "tier:gold", count: 1 }
  reason: The tags of columns are now counted too.
- question: search for the start of a word
  at: body.data.search.tags
  now:
    - { value: finance, count: 1 }
    - { value: money, count: 1 }
  reason: The tags of columns are now counted too.
- question: search for a column
  at: body.data.search.tags
  now:
    - { value: core, count: 1 }
    - { value: key, count: 1 }
    - { value: pii, count: 1 }
  reason: The tags of columns are now counted too.
