SELECT id, email, address.country AS country
FROM store.public.customers
