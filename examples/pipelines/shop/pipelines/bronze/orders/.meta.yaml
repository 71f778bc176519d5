description: Every change to an order as it landed, so one order has several rows.
owner: urn:github:example:team:data-platform
columns:
  total_cents: The order's total in euro cents, with VAT.
  captured_at: When the change was captured. The newest row of an order is its present state.
