# The example company: an online bicycle shop, as its tools would report it through Meteor.
# Orders go from the checkout service through PostgreSQL and Kafka into the pipelines under
# pipelines/, and on to dashboards and a demand forecast.

# Teams, and the shared accounts that stand for their members

- entity:
    urn: urn:github:example:team:engineering
    type: team
    name: engineering
    source: github
- entity:
    urn: urn:github:example:team:storefront
    type: team
    name: storefront
    description: Runs the web shop and its checkout.
    source: github
  edges:
    - source_urn: urn:github:example:team:storefront
      type: member_of
      target_urn: urn:github:example:team:engineering
- entity:
    urn: urn:github:example:team:data-platform
    type: team
    name: data-platform
    description: Runs the pipelines and the warehouse.
    source: github
  edges:
    - source_urn: urn:github:example:team:data-platform
      type: member_of
      target_urn: urn:github:example:team:engineering
- entity:
    urn: urn:github:example:team:finance
    type: team
    name: finance
    description: Closes the books, and answers for the revenue figures.
    source: github
- entity:
    urn: urn:user:data-oncall@example.com
    type: user
    name: Data on-call
    source: gsuite
  edges:
    - source_urn: urn:user:data-oncall@example.com
      type: member_of
      target_urn: urn:github:example:team:data-platform
- entity:
    urn: urn:user:purchasing@example.com
    type: user
    name: Purchasing desk
    source: gsuite
  edges:
    - source_urn: urn:user:purchasing@example.com
      type: member_of
      target_urn: urn:github:example:team:finance

# The glossary. The pipelines' .meta.yaml files use these by name.

- entity:
    urn: urn:metagraph:catalog:domain:sales
    type: domain
    name: Sales
    description: Orders, and the money that they bring in.
    source: metagraph
  edges:
    - source_urn: urn:metagraph:catalog:domain:sales
      type: owned_by
      target_urn: urn:github:example:team:storefront
- entity:
    urn: urn:metagraph:catalog:term:gross_revenue
    type: term
    name: Gross Revenue
    description: What customers pay for their orders, with VAT and before refunds.
    source: metagraph
    properties:
      meta: { synonyms: [turnover, takings], domain: Sales }
  edges:
    - source_urn: urn:metagraph:catalog:term:gross_revenue
      type: owned_by
      target_urn: urn:github:example:team:storefront

# Code and documents

- entity:
    urn: urn:github:example:repository:storefront
    type: repository
    name: storefront
    description: The web shop, the checkout service and their API.
    source: github
    properties: { language: Go, html_url: "https://git.example.com/storefront" }
  edges:
    - source_urn: urn:github:example:repository:storefront
      type: owned_by
      target_urn: urn:github:example:team:storefront
- entity:
    urn: urn:github:example:document:storefront/docs/order-states.md
    type: document
    name: Order states
    description: What each status of an order means, and which may follow which.
    source: github
  edges:
    - source_urn: urn:github:example:document:storefront/docs/order-states.md
      type: belongs_to
      target_urn: urn:github:example:repository:storefront
- entity:
    urn: urn:confluence:example:document:finance-handbook
    type: document
    name: Finance handbook
    source: confluence
    properties: { web_url: "https://wiki.example.com/finance" }
- entity:
    urn: urn:confluence:example:document:revenue-rules
    type: document
    name: How we count revenue
    description: Revenue counts on the day of shipping, net of VAT and refunds.
    source: confluence
    properties: { web_url: "https://wiki.example.com/finance/revenue" }
  edges:
    - source_urn: urn:confluence:example:document:revenue-rules
      type: child_of
      target_urn: urn:confluence:example:document:finance-handbook
    - source_urn: urn:confluence:example:document:revenue-rules
      type: owned_by
      target_urn: urn:github:example:team:finance

# The shop

- entity:
    urn: urn:application_yaml:prod:application:checkout
    type: application
    name: checkout
    description: Takes orders and payments.
    source: application_yaml
    properties: { version: 4.12.0 }
  edges:
    - source_urn: urn:application_yaml:prod:application:checkout
      type: generates
      target_urn: urn:postgres:prod:table:store.orders
    - source_urn: urn:application_yaml:prod:application:checkout
      type: generates
      target_urn: urn:postgres:prod:table:store.customers
    - source_urn: urn:application_yaml:prod:application:checkout
      type: belongs_to
      target_urn: urn:github:example:repository:storefront
    - source_urn: urn:application_yaml:prod:application:checkout
      type: owned_by
      target_urn: urn:github:example:team:storefront
- entity:
    urn: urn:openapi:prod:api:orders
    type: api
    name: Orders API
    description: Lets the mobile app and the dealers follow their orders.
    source: openapi
    properties: { format: openapi, endpoints: ["GET /orders", "GET /orders/{id}"] }
  edges:
    - source_urn: urn:openapi:prod:api:orders
      type: derived_from
      target_urn: urn:postgres:prod:table:store.orders
    - source_urn: urn:openapi:prod:api:orders
      type: owned_by
      target_urn: urn:github:example:team:storefront
- entity:
    urn: urn:postgres:prod:table:store.orders
    type: table
    name: orders
    description: The live orders of the web shop.
    source: postgres
    properties:
      database: store
      schema: public
      columns:
        - { name: id, data_type: bigint, is_nullable: false }
        - { name: customer_id, data_type: bigint, is_nullable: false }
        - { name: sku, data_type: text, is_nullable: false }
        - { name: quantity, data_type: integer, is_nullable: false }
        - { name: total_cents, data_type: integer, is_nullable: false, description: With VAT. }
        - { name: status, data_type: text, is_nullable: false }
        - { name: placed_at, data_type: timestamptz, is_nullable: false }
  edges:
    - source_urn: urn:postgres:prod:table:store.orders
      type: owned_by
      target_urn: urn:github:example:team:storefront
- entity:
    urn: urn:postgres:prod:table:store.customers
    type: table
    name: customers
    source: postgres
    properties:
      database: store
      schema: public
      columns:
        - { name: id, data_type: bigint, is_nullable: false }
        - { name: email, data_type: text, is_nullable: false, tags: [pii] }
        - name: address
          data_type: address
          is_nullable: true
          columns:
            - { name: city, data_type: text, is_nullable: true }
            - { name: country, data_type: char(2), is_nullable: true }
  edges:
    - source_urn: urn:postgres:prod:table:store.customers
      type: owned_by
      target_urn: urn:github:example:team:storefront
- entity:
    urn: urn:kafka:prod:topic:order-events
    type: topic
    name: order-events
    description: Every change to an order, captured from the shop's database.
    source: kafka
    properties: { number_of_partitions: 12, retention_ms: 604800000 }
  edges:
    - source_urn: urn:kafka:prod:topic:order-events
      type: derived_from
      target_urn: urn:postgres:prod:table:store.orders
    - source_urn: urn:kafka:prod:topic:order-events
      type: owned_by
      target_urn: urn:github:example:team:data-platform
- entity:
    urn: urn:kafka:prod:consumer_group:lake-writer
    type: consumer_group
    name: lake-writer
    description: Writes the order events to the landing zone, every minute.
    source: kafka
  edges:
    - source_urn: urn:kafka:prod:consumer_group:lake-writer
      type: consumed_by
      target_urn: urn:kafka:prod:topic:order-events
    - source_urn: urn:kafka:prod:consumer_group:lake-writer
      type: generates
      target_urn: urn:rat:shop:bucket:orders
    - source_urn: urn:kafka:prod:consumer_group:lake-writer
      type: owned_by
      target_urn: urn:user:data-oncall@example.com

# The lake. These tables have their descriptions in .meta.yaml files, and their lineage in ref() calls.

- entity:
    urn: urn:rat:shop:bucket:orders
    type: bucket
    name: orders
    description: The landing zone for order events, as Parquet files.
    source: s3
- entity:
    urn: urn:rat:shop:table:bronze.orders
    type: table
    name: orders
    source: iceberg
    properties:
      columns:
        - { name: id, data_type: BIGINT }
        - { name: customer_id, data_type: BIGINT }
        - { name: sku, data_type: VARCHAR }
        - { name: quantity, data_type: INTEGER }
        - { name: total_cents, data_type: INTEGER }
        - { name: status, data_type: VARCHAR }
        - { name: placed_at, data_type: TIMESTAMP }
        - { name: captured_at, data_type: TIMESTAMP }
- entity:
    urn: urn:rat:shop:table:bronze.customers
    type: table
    name: customers
    source: iceberg
    properties:
      columns:
        - { name: id, data_type: BIGINT }
        - { name: email, data_type: VARCHAR }
        - { name: country, data_type: VARCHAR }
  edges:
    - source_urn: urn:rat:shop:table:bronze.customers
      type: derived_from
      target_urn: urn:postgres:prod:table:store.customers
- entity:
    urn: urn:rat:shop:table:silver.orders
    type: table
    name: orders
    description: Rebuilt every hour.
    source: iceberg
    properties:
      columns:
        - { name: order_id, data_type: BIGINT, is_nullable: false }
        - { name: customer_id, data_type: BIGINT, is_nullable: false }
        - { name: country, data_type: VARCHAR, is_nullable: true }
        - { name: sku, data_type: VARCHAR, is_nullable: false }
        - { name: quantity, data_type: INTEGER, is_nullable: false }
        - { name: total_amount, data_type: "DECIMAL(10,2)", is_nullable: false }
        - { name: status, data_type: VARCHAR, is_nullable: false }
        - { name: placed_at, data_type: TIMESTAMP, is_nullable: false }
- entity:
    urn: urn:rat:shop:table:gold.daily_revenue
    type: table
    name: daily_revenue
    source: iceberg
    properties:
      columns:
        - { name: day, data_type: DATE }
        - { name: country, data_type: VARCHAR }
        - { name: orders, data_type: BIGINT }
        - { name: revenue, data_type: "DECIMAL(12,2)" }
- entity:
    urn: urn:rat:shop:table:gold.weekly_sales
    type: table
    name: weekly_sales
    source: iceberg
    properties:
      columns:
        - { name: week, data_type: DATE }
        - { name: sku, data_type: VARCHAR }
        - { name: units, data_type: BIGINT }

# What reads the lake

- entity:
    urn: urn:optimus:prod:job:train-demand-forecast
    type: job
    name: train-demand-forecast
    description: Trains the demand forecast every Monday morning.
    source: optimus
    properties: { interval: "0 4 * * 1" }
  edges:
    - source_urn: urn:optimus:prod:job:train-demand-forecast
      type: derived_from
      target_urn: urn:rat:shop:table:gold.weekly_sales
    - source_urn: urn:optimus:prod:job:train-demand-forecast
      type: generates
      target_urn: urn:merlin:prod:model:demand-forecast
    - source_urn: urn:optimus:prod:job:train-demand-forecast
      type: owned_by
      target_urn: urn:github:example:team:data-platform
- entity:
    urn: urn:merlin:prod:model:demand-forecast
    type: model
    name: demand-forecast
    description: Predicts the units sold of each product, eight weeks ahead.
    source: merlin
    properties: { flavor: sklearn }
  edges:
    - source_urn: urn:merlin:prod:model:demand-forecast
      type: owned_by
      target_urn: urn:github:example:team:data-platform
- entity:
    urn: urn:metabase:prod:dashboard:revenue
    type: dashboard
    name: Revenue
    description: Revenue by day and country, against last year.
    source: metabase
    properties: { url: "https://bi.example.com/dashboard/revenue", tags: [board-report] }
  edges:
    - source_urn: urn:metabase:prod:dashboard:revenue
      type: derived_from
      target_urn: urn:rat:shop:table:gold.daily_revenue
    - source_urn: urn:metabase:prod:dashboard:revenue
      type: owned_by
      target_urn: urn:github:example:team:finance
- entity:
    urn: urn:metabase:prod:dashboard:stock-planning
    type: dashboard
    name: Stock planning
    description: What to order from the factories, and when.
    source: metabase
    properties: { url: "https://bi.example.com/dashboard/stock-planning" }
  edges:
    - source_urn: urn:metabase:prod:dashboard:stock-planning
      type: derived_from
      target_urn: urn:merlin:prod:model:demand-forecast
    - source_urn: urn:metabase:prod:dashboard:stock-planning
      type: derived_from
      target_urn: urn:rat:shop:table:gold.weekly_sales
    - source_urn: urn:metabase:prod:dashboard:stock-planning
      type: owned_by
      target_urn: urn:user:purchasing@example.com

# Marketing's warehouse. No column here is tagged: the customers' e-mail addresses bring `pii` with them.

- entity:
    urn: urn:bigquery:prod:table:bikes:marketing.contacts
    type: table
    name: contacts
    description: The customers that the newsletter may go to.
    source: bigquery
    properties:
      project: bikes
      dataset: marketing
      sql: SELECT id AS customer_id, email AS address, country FROM bronze.customers
      columns:
        - { name: customer_id, data_type: INT64 }
        - { name: address, data_type: STRING }
        - { name: country, data_type: STRING }
  edges:
    - source_urn: urn:bigquery:prod:table:bikes:marketing.contacts
      type: derived_from
      target_urn: urn:rat:shop:table:bronze.customers
    - source_urn: urn:bigquery:prod:table:bikes:marketing.contacts
      type: owned_by
      target_urn: urn:github:example:team:storefront
- entity:
    urn: urn:bigquery:prod:table:bikes:marketing.ad_audience
    type: table
    name: ad_audience
    description: What is uploaded to the advertising network.
    source: bigquery
    properties:
      project: bikes
      dataset: marketing
      sql: SELECT SHA256(LOWER(address)) AS match_key, country FROM marketing.contacts
      columns:
        - { name: match_key, data_type: BYTES }
        - { name: country, data_type: STRING }
  edges:
    - source_urn: urn:bigquery:prod:table:bikes:marketing.ad_audience
      type: derived_from
      target_urn: urn:bigquery:prod:table:bikes:marketing.contacts
    - source_urn: urn:bigquery:prod:table:bikes:marketing.ad_audience
      type: owned_by
      target_urn: urn:github:example:team:storefront
- entity:
    urn: urn:metabase:prod:dashboard:newsletter
    type: dashboard
    name: Newsletter
    description: Who gets the newsletter, by country.
    source: metabase
  edges:
    - source_urn: urn:metabase:prod:dashboard:newsletter
      type: derived_from
      target_urn: urn:bigquery:prod:table:bikes:marketing.contacts
    - source_urn: urn:metabase:prod:dashboard:newsletter
      type: owned_by
      target_urn: urn:github:example:team:storefront

# Results of checks. One fails, and spoils the dashboards downstream of it.
- { urn: "urn:rat:shop:table:bronze.orders", check: has rows, status: PASSED, at: "2026-03-02T06:00:00Z" }
- {
    urn: "urn:rat:shop:table:silver.orders",
    check: unique,
    column: order_id,
    status: PASSED,
    at: "2026-03-02T06:10:00Z",
  }
- {
    urn: "urn:rat:shop:table:silver.orders",
    check: has a customer,
    column: customer_id,
    status: PASSED,
    at: "2026-03-01T06:10:00Z",
  }
- urn: urn:rat:shop:table:silver.orders
  check: has a customer
  column: customer_id
  status: FAILED
  at: "2026-03-02T06:10:00Z"
  message: 14 orders have no customer
- {
    urn: "urn:rat:shop:table:silver.orders",
    run: "2026-03-02",
    status: SUCCEEDED,
    at: "2026-03-02T06:05:00Z",
  }
