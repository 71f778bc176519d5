SELECT CAST(placed_at AS DATE) AS day, country, count(*) AS orders, sum(total_amount) AS revenue
FROM {{ ref('silver.orders') }}
WHERE status = 'shipped'
GROUP BY 1, 2
