SELECT id, customer_id, sku, quantity, total_cents, status, placed_at, captured_at
FROM read_parquet('{{ landing_zone("orders") }}/*.parquet')
