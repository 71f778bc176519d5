description: |
  The present state of each order, with the customer's country.

  **Grain:** one row for each `order_id`.
owner: urn:github:example:team:data-platform
tags: [core]
domain: Sales
columns:
  order_id: The order's number, as the customer sees it.
  customer_id: Refers to `bronze.customers.id`.
  country: Where it is delivered. Null for orders picked up in the shop.
  total_amount: In euros, with VAT and without shipping.
  status: One of placed, paid, shipped, returned and cancelled.
