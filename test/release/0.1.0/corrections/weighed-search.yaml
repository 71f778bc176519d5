- question: search for a name
  at: body.data.search.nodes
  now:
    - entity:
        urn: urn:rat:shop:table:silver.orders
      matchedColumns:
        - order_id
    - entity:
        urn: urn:openlineage:hive://metastore:dataset:exports.orders
      matchedColumns: []
    - entity:
        urn: urn:dbt:shop:source:source.shop.store.orders
      matchedColumns: []
    - entity:
        urn: urn:rat:shop:table:bronze.orders
      matchedColumns: []
    - entity:
        urn: urn:kafka:prod:topic:order-events
      matchedColumns: []
    - entity:
        urn: urn:dbt:shop:snapshot:snapshot.shop.order_states
      matchedColumns: []
    - entity:
        urn: urn:openlineage:scheduler:job:export
      matchedColumns: []
  reason: Raw and staging tables now rank below finished ones, and documented or used ones rise.
- question: search for a misspelt word
  at: body.data.search.nodes
  now:
    - entity:
        urn: urn:openlineage:postgres://db.example.com:5432:dataset:store.public.customers
      matchedColumns: []
    - entity:
        urn: urn:postgres:db.example.com:table:store.customers
      matchedColumns: []
  reason: The two hits tied, and now the signals besides the words tell them apart.
- question: the second page of search
  at: body.data.search.nodes
  now:
    - entity:
        urn: urn:dbt:shop:source:source.shop.store.orders
    - entity:
        urn: urn:rat:shop:table:bronze.orders
  reason: The order has changed, so an old cursor goes on from where its hit stands now.
- question: the second page of search
  at: body.data.search.pageInfo
  now:
    endCursor: Wy0xMDAyLDYsInVybjpyYXQ6c2hvcDp0YWJsZTpicm9uemUub3JkZXJzIiwiMCwwLDA7OzksMzcsNCw0NiwxNzsiXQ
    hasNextPage: true
  reason: A cursor now also holds what the first page settled.
- question: the search tool
  at: body.result.content.0.text
  now: |-
    Matches (7):
    - urn:rat:shop:table:silver.orders (table orders) | Edited, and not yet in the file. | matching columns: order_id
    - urn:openlineage:hive://metastore:dataset:exports.orders (table exports.orders) | Orders for the accountants.
    - urn:dbt:shop:source:source.shop.store.orders (table orders) | One row for each **order**.
    - urn:rat:shop:table:bronze.orders (table orders) | Promoted into the file.
    - urn:kafka:prod:topic:order-events (topic order-events) | Every change.
    - urn:dbt:shop:snapshot:snapshot.shop.order_states (table order_states)
    - urn:openlineage:scheduler:job:export (job export) | Exports the orders.
  reason: Raw and staging tables now rank below finished ones, and documented or used ones rise.
