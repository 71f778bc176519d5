SELECT o.id AS order_id, o.customer_id, c.country, o.sku, o.quantity,
       CAST(o.total_cents / 100 AS DECIMAL(10, 2)) AS total_amount, o.status, o.placed_at
FROM {{ ref('bronze.orders') }} AS o
LEFT JOIN {{ ref('bronze.customers') }} AS c ON c.id = o.customer_id
QUALIFY row_number() OVER (PARTITION BY o.id ORDER BY o.captured_at DESC) = 1
