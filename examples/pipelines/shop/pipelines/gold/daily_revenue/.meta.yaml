description: Revenue from shipped orders, by the day of the order and the country.
owners:
  - urn:github:example:team:finance
  - data-oncall@example.com
tags: [core, board-report]
domain: Sales
terms: [Gross Revenue]
certification: Reconciled with the ledger at each month's close.
columns:
  - name: orders
    description: How many orders were shipped.
  - name: revenue
    description: In euros, with VAT.
    terms: [Gross Revenue]
