SELECT date_trunc('week', placed_at) AS week, sku, sum(quantity) AS units
FROM {{ ref('silver.orders') }}
WHERE status <> 'cancelled'
GROUP BY 1, 2
