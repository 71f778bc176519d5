# Files apply in the order of their names. A later change to one of the whole texts here must be made here too.
- question: urn:openlineage:s3://exports:dataset:orders
  at: body.data.entity.id
  now: WyJFbnRpdHkiLCJ1cm46b3BlbmxpbmVhZ2U6aGl2ZTovL21ldGFzdG9yZTpkYXRhc2V0OmV4cG9ydHMub3JkZXJzIl0
  reason: &folder The release gave a table the URN and the name of its folder, though a symlink gave the table's own.
- question: urn:openlineage:s3://exports:dataset:orders
  at: body.data.entity.urn
  now: urn:openlineage:hive://metastore:dataset:exports.orders
  reason: *folder
- question: urn:openlineage:s3://exports:dataset:orders
  at: body.data.entity.aliases.0
  now: urn:openlineage:s3://exports:dataset:orders
  reason: *folder
- question: urn:openlineage:s3://exports:dataset:orders
  at: body.data.entity.name
  now: exports.orders
  reason: *folder
- question: urn:openlineage:s3://exports:dataset:orders
  at: body.data.entity.location.1
  now: hive://metastore
  reason: *folder
- question: all entities
  at: body.data.entities.nodes.15.urn
  now: urn:openlineage:hive://metastore:dataset:exports.orders
  reason: *folder
- question: all entities
  at: body.data.entities.nodes.16.urn
  now: urn:openlineage:kafka://broker:dataset:clicks
  reason: *folder
- question: all entities
  at: body.data.entities.nodes.17.urn
  now: urn:openlineage:postgres://db.example.com:5432:dataset:store.public.customers
  reason: *folder
- question: all entities
  at: body.data.entities.nodes.18.urn
  now: urn:openlineage:postgres://db.example.com:5432:dataset:store.tmp.junk
  reason: *folder
- question: all entities
  at: body.data.entities.nodes.19.urn
  now: urn:openlineage:postgres://db.example.com:5432:dataset:store.tmp.new
  reason: *folder
- question: all edges
  at: body.data.edges.nodes.16.sourceUrn
  now: urn:openlineage:hive://metastore:dataset:exports.orders
  reason: *folder
- question: all edges
  at: body.data.edges.nodes.20.targetUrn
  now: urn:openlineage:hive://metastore:dataset:exports.orders
  reason: *folder
- question: columns by tag
  at: body.data.columns.nodes.1
  now:
    {
      id: WyJDb2x1bW4iLCJ1cm46b3BlbmxpbmVhZ2U6aGl2ZTovL21ldGFzdG9yZTpkYXRhc2V0OmV4cG9ydHMub3JkZXJzIiwibm90X2luX3RoZV9zY2hlbWEiXQ,
      name: not_in_the_schema,
      entity: { urn: urn:openlineage:hive://metastore:dataset:exports.orders }
    }
  reason: *folder
- question: search for a name
  at: body.data.search.nodes.1.entity.urn
  now: urn:rat:shop:table:bronze.orders
  reason: *folder
- question: search for a name
  at: body.data.search.nodes.2
  now: { entity: { urn: urn:rat:shop:table:silver.orders }, matchedColumns: [ order_id ] }
  reason: *folder
- question: search for a name
  at: body.data.search.nodes.3
  now: { entity: { urn: urn:openlineage:hive://metastore:dataset:exports.orders }, matchedColumns: [] }
  reason: *folder
- question: downstream of a table
  at: body.data.entity.lineage.steps.nodes.7.entity.urn
  now: urn:openlineage:hive://metastore:dataset:exports.orders
  reason: *folder
- question: downstream of a table's columns
  at: body.data.entity.columns.0.lineage.steps.nodes.1.column.entity.urn
  now: urn:openlineage:hive://metastore:dataset:exports.orders
  reason: *folder
- question: downstream of a table's columns
  at: body.data.entity.columns.1.lineage.steps.nodes.0.column.entity.urn
  now: urn:openlineage:hive://metastore:dataset:exports.orders
  reason: *folder
- question: downstream of a table's columns
  at: body.data.entity.columns.1.lineage.steps.nodes.1.column.entity.urn
  now: urn:openlineage:hive://metastore:dataset:exports.orders
  reason: *folder
- question: downstream of a table's columns
  at: body.data.entity.columns.1.lineage.steps.nodes.2.column.entity.urn
  now: urn:openlineage:hive://metastore:dataset:exports.orders
  reason: *folder
- question: downstream of a table's columns
  at: body.data.entity.columns.2.lineage.steps.nodes.2.column.entity.urn
  now: urn:openlineage:hive://metastore:dataset:exports.orders
  reason: *folder
- question: downstream of a table's columns
  at: body.data.entity.columns.2.lineage.steps.nodes.3.column.entity.urn
  now: urn:openlineage:hive://metastore:dataset:exports.orders
  reason: *folder
- question: the impact of a table
  at: body.affected.7.urn
  now: urn:openlineage:hive://metastore:dataset:exports.orders
  reason: *folder
- question: the impact of a table
  at: body.affected.7.name
  now: exports.orders
  reason: *folder
- question: the impact of a column
  at: body.affected.2.urn
  now: urn:openlineage:hive://metastore:dataset:exports.orders
  reason: *folder
- question: the impact of a column
  at: body.affected.2.name
  now: exports.orders
  reason: *folder
- question: the impact of a column
  at: body.affected.3.urn
  now: urn:openlineage:hive://metastore:dataset:exports.orders
  reason: *folder
- question: the impact of a column
  at: body.affected.3.name
  now: exports.orders
  reason: *folder
- question: the impact of dropping a column
  at: body.changes.0.affected.2.urn
  now: urn:openlineage:hive://metastore:dataset:exports.orders
  reason: *folder
- question: the impact of dropping a column
  at: body.changes.0.affected.2.name
  now: exports.orders
  reason: *folder
- question: the impact of dropping a column
  at: body.changes.0.affected.3.urn
  now: urn:openlineage:hive://metastore:dataset:exports.orders
  reason: *folder
- question: the impact of dropping a column
  at: body.changes.0.affected.3.name
  now: exports.orders
  reason: *folder
- question: all changes
  at: body.data.changes.nodes.124.after.0
  now: urn:openlineage:s3://exports:dataset:orders
  reason: *folder
- question: GET /api/v1/export?format=csv
  at: body
  now: "urn,column,description,owners,tags,version,terms,domain,certification,properties,synonyms,parent

    urn:dbt:shop:exposure:exposure.shop.forecast,,,urn:github:example:team:data-team,,vda39a3ee-0ffdcd7b-97d170e1,,,,,,

    urn:dbt:shop:model:model.shop.paid,,,,,vda39a3ee-97d170e1-97d170e1,,,,,,

    urn:dbt:shop:model:model.shop.revenue,,Revenue in
    cents.,urn:github:example:team:finance,finance,vfc79e7f3-0e69240f-22da3cb1,,,,,,

    urn:dbt:shop:model:model.shop.revenue,cents,With VAT.,,money,v74da80cd-97d170e1-8c5c41b9,,,,,,

    urn:dbt:shop:model:model.shop.revenue,euros,\"Documented, but never built.\",,,vedb8abe2-97d170e1-97d170e1,,,,,,

    urn:dbt:shop:model:model.shop.uncompiled,,,urn:dbt:shop:user:analyst@example.com,,vda39a3ee-4cb7487a-97d170e1,,,,,,

    urn:dbt:shop:seed:seed.shop.countries,,,,,vda39a3ee-97d170e1-97d170e1,,,,,,

    urn:dbt:shop:snapshot:snapshot.shop.order_states,,,,,vda39a3ee-97d170e1-97d170e1,,,,,,

    urn:dbt:shop:source:source.shop.store.orders,,One row for each
    **order**.,urn:github:example:team:data-team,core,v6107d65f-0ffdcd7b-b4028353,,,,,,

    urn:dbt:shop:source:source.shop.store.orders,id,The key.,,key,v07021616-97d170e1-4bf287f0,,,,,,

    urn:dbt:shop:source:source.shop.store.orders,email,,,pii,vda39a3ee-97d170e1-c762d947,,,,,,

    urn:dbt:shop:source:source.shop.store.orders,total_cents,With VAT.,,,v74da80cd-97d170e1-97d170e1,,,,,,

    urn:dbt:shop:source:source.shop.store.orders,address,,,,vda39a3ee-97d170e1-97d170e1,,,,,,

    urn:dbt:shop:source:source.shop.store.orders,address.city,,,,vda39a3ee-97d170e1-97d170e1,,,,,,

    urn:github:example:team:data-team,,Runs the pipelines.,,,v477a8088-97d170e1-97d170e1,,,,,,

    urn:github:example:team:finance,,,,,vda39a3ee-97d170e1-97d170e1,,,,,,

    urn:kafka:prod:topic:order-events,,Every change.,,,vb7140b13-97d170e1-97d170e1,,,,,,

    urn:metabase:prod:dashboard:revenue,,\"The same dashboard, after a
    move.\",urn:github:example:team:finance,,v5b065813-0e69240f-97d170e1,,,,,,

    urn:metabase:prod:table:Größe 注文,,\"'=1+1, it's \"\"quoted\"\"; a\\b\r

    \\.

    \t-- 🚲 é שלום $$  \",,\"NULL, \"\"a,b\"\", {c}\",v0a8532cb-97d170e1-8d0b3e73,,,,,,

    urn:metabase:prod:table:Größe 注文,__proto__,__proto__,,,vf6a20f54-97d170e1-97d170e1,,,,,,

    urn:metabase:prod:table:Größe 注文,constructor,constructor,,,v8a1c1339-97d170e1-97d170e1,,,,,,

    urn:metabase:prod:table:Größe 注文,a.b,a.b,,,v69f6642c-97d170e1-97d170e1,,,,,,

    urn:metabase:prod:table:Größe 注文,two words,two words,,,v6bbd56a6-97d170e1-97d170e1,,,,,,

    urn:openlineage:hive://metastore:dataset:exports.orders,,Orders for the
    accountants.,urn:github:example:team:finance,tier:gold,vbb04f268-0e69240f-2f9e8c13,,,,,,

    urn:openlineage:hive://metastore:dataset:exports.orders,id,The key.,,key,v07021616-97d170e1-4bf287f0,,,,,,

    urn:openlineage:hive://metastore:dataset:exports.orders,amount,,,,vda39a3ee-97d170e1-97d170e1,,,,,,

    urn:openlineage:hive://metastore:dataset:exports.orders,amount.euros,,,,vda39a3ee-97d170e1-97d170e1,,,,,,

    urn:openlineage:hive://metastore:dataset:exports.orders,not_in_the_schema,,,pii,vda39a3ee-97d170e1-c762d947,,,,,,

    urn:openlineage:kafka://broker:dataset:clicks,,,,,vda39a3ee-97d170e1-97d170e1,,,,,,

    urn:openlineage:postgres://db.example.com:5432:dataset:store.public.customers,,,,,vda39a3ee-97d170e1-97d170e1,,,,,,

    urn:openlineage:postgres://db.example.com:5432:dataset:store.tmp.new,,,,,vda39a3ee-97d170e1-97d170e1,,,,,,

    urn:openlineage:scheduler:job:declared,,,,,vda39a3ee-97d170e1-97d170e1,,,,,,

    urn:openlineage:scheduler:job:export,,Exports the orders.,editor@example.com,,vc583e5ad-34bc1d37-97d170e1,,,,,,

    urn:openlineage:scheduler:job:stream,,,,,vda39a3ee-97d170e1-97d170e1,,,,,,

    urn:openlineage:scheduler:job:tidy,,,,,vda39a3ee-97d170e1-97d170e1,,,,,,

    urn:postgres:db.example.com:table:store.customers,,,\"support, crm@example.com\",,vda39a3ee-1fdb9b8f-97d170e1,,,,,,

    urn:postgres:db.example.com:table:store.customers,email,,,,vda39a3ee-97d170e1-97d170e1,,,,,,

    urn:rat:legacy:table:gold.stock,,Written by RAT.,urn:github:example:team:data-team,,vb8665785-0ffdcd7b-97d170e1,,,,,,

    urn:rat:legacy:table:gold.stock,sku,The product.,,,vc963d806-97d170e1-97d170e1,,,,,,

    urn:rat:shop:table:bronze.orders,,Promoted into the
    file.,urn:github:example:team:data-team,,v6afc2a98-0ffdcd7b-97d170e1,,,,,,

    urn:rat:shop:table:bronze.orders,id,,,,vda39a3ee-97d170e1-97d170e1,,,,,,

    urn:rat:shop:table:bronze.orders,email,,,,vda39a3ee-97d170e1-97d170e1,,,,,,

    urn:rat:shop:table:bronze.orders,total_cents,,,,vda39a3ee-97d170e1-97d170e1,,,,,,

    urn:rat:shop:table:gold.broken,,The last good copy.,,,vb1429507-97d170e1-97d170e1,,,,,,

    urn:rat:shop:table:gold.lost,,Its folder did not come back after a restore.,,,v97bb21ff-97d170e1-97d170e1,,,,,,

    urn:rat:shop:table:gold.planned,,Only an edit says that this
    exists.,urn:github:example:team:finance,,vd225db25-0e69240f-97d170e1,,,,,,

    urn:rat:shop:table:gold.sales,,Sales by day.,,,v6c140cd6-97d170e1-97d170e1,,,,,,

    urn:rat:shop:table:silver.orders,,\"Edited, and not yet in the file.\",\"urn:github:example:team:data-team,
    oncall@example.com\",core,v6d20ba9a-76740be7-b4028353,,,,,,

    urn:rat:shop:table:silver.orders,order_id,The order's number.,,,v5aba974f-97d170e1-97d170e1,,,,,,

    urn:rat:shop:table:silver.orders,email,Where the receipt goes.,,pii,v2c15f132-97d170e1-c762d947,,,,,,

    urn:rat:shop:table:silver.orders,total,In euros.,,,v6a0f0071-97d170e1-97d170e1,,,,,,

    urn:user:editor@example.com,,,,,vda39a3ee-97d170e1-97d170e1,,,,,,\n"
  reason: A folder's dataset has the URN that the other entries here correct, and newer fields have headings after the version.
- question: GET /api/v1/export?format=meteor
  at: body.13
  now:
    {
      entity:
        {
          urn: urn:openlineage:hive://metastore:dataset:exports.orders,
          type: table,
          name: exports.orders,
          description: Orders for the accountants.,
          source: openlineage,
          properties:
            {
              tags: [ tier:gold ],
              columns:
                [
                  { name: id, tags: [ key ], data_type: long, description: The key. },
                  { name: amount, columns: [ { name: euros, data_type: double } ], data_type: struct },
                  { name: not_in_the_schema, in_schema: false, tags: [ pii ] }
                ],
              namespace: s3://exports
            }
        },
      edges:
        [
          {
              source_urn: urn:openlineage:hive://metastore:dataset:exports.orders,
              target_urn: urn:github:example:team:finance,
              type: owned_by,
              source: openlineage
            }
        ]
    }
  reason: *folder
- question: GET /api/v1/export?format=meteor
  at: body.14.entity
  now:
    {
      urn: urn:openlineage:kafka://broker:dataset:clicks,
      type: topic,
      name: clicks,
      source: openlineage,
      properties: { namespace: kafka://broker }
    }
  reason: *folder
- question: GET /api/v1/export?format=meteor
  at: body.15.entity.urn
  now: urn:openlineage:postgres://db.example.com:5432:dataset:store.public.customers
  reason: *folder
- question: GET /api/v1/export?format=meteor
  at: body.15.entity.name
  now: store.public.customers
  reason: *folder
- question: GET /api/v1/export?format=meteor
  at: body.16
  now:
    {
      entity:
        {
          urn: urn:openlineage:postgres://db.example.com:5432:dataset:store.tmp.new,
          type: table,
          name: store.tmp.new,
          source: openlineage,
          properties: { namespace: postgres://db.example.com:5432 }
        },
      edges: []
    }
  reason: *folder
- question: GET /api/v1/export?format=meteor
  at: body.18.edges.2.target_urn
  now: urn:openlineage:hive://metastore:dataset:exports.orders
  reason: *folder
- question: the search tool
  at: body.result.content.0.text
  now: |-
    Matches (7):
    - urn:dbt:shop:source:source.shop.store.orders (table orders) | One row for each **order**.
    - urn:rat:shop:table:bronze.orders (table orders) | Promoted into the file.
    - urn:rat:shop:table:silver.orders (table orders) | Edited, and not yet in the file. | matching columns: order_id
    - urn:openlineage:hive://metastore:dataset:exports.orders (table exports.orders) | Orders for the accountants.
    - urn:dbt:shop:snapshot:snapshot.shop.order_states (table order_states)
    - urn:kafka:prod:topic:order-events (topic order-events) | Every change.
    - urn:openlineage:scheduler:job:export (job export) | Exports the orders.
  reason: *folder
- question: the impact tool
  at: body.result.content.0.text
  now: |-
    Owners to tell (5):
    - data-team (urn:github:example:team:data-team) owns 3
    - finance (urn:github:example:team:finance) owns 3
    - analyst@example.com (urn:dbt:shop:user:analyst@example.com) owns 1
    - Editor (urn:user:editor@example.com) owns 1
    - oncall@example.com (urn:user:oncall@example.com) owns 1
    Affected (12):
    - hop 1: urn:dbt:shop:model:model.shop.paid (model; no owner)
    - hop 1: urn:dbt:shop:model:model.shop.revenue (model; finance)
    - hop 1: urn:dbt:shop:snapshot:snapshot.shop.order_states (table; no owner)
    - hop 1: urn:kafka:prod:topic:order-events (topic; no owner)
    - hop 1: urn:openlineage:scheduler:job:export (job; Editor)
    - hop 2: urn:dbt:shop:exposure:exposure.shop.forecast (ml_model; data-team)
    - hop 2: urn:dbt:shop:model:model.shop.uncompiled (model; analyst@example.com)
    - hop 2: urn:openlineage:hive://metastore:dataset:exports.orders (table; finance)
    - hop 2: urn:rat:shop:table:bronze.orders (table; data-team)
    - hop 3: urn:rat:shop:table:silver.orders (table; data-team, oncall@example.com)
    - hop 4: urn:rat:shop:table:gold.sales (table; no owner)
    - hop 5: urn:metabase:prod:dashboard:revenue (dashboard; finance)
  reason: *folder
- question: metagraph impact urn:postgres:db.example.com:table:store.orders --column total_cents --format markdown
  at: stdout
  now: >
    ### Downstream of `orders.total_cents`: 5 columns in 3 entities, and 9 unknown


    #### Whom to tell


    - `data-team`, who owns 3

    - `finance`, who owns 3

    - `analyst@example.com`, who owns 1

    - `oncall@example.com`, who owns 1


    #### Downstream


    - `paid.id` (`urn:dbt:shop:model:model.shop.paid`), 1 step away, no owner

    - `paid.total_cents` (`urn:dbt:shop:model:model.shop.paid`), 1 step away, no owner

    - `exports.orders.amount` (`urn:openlineage:hive://metastore:dataset:exports.orders`), 1 step away, owned by
    `finance`

    - `exports.orders.amount.euros` (`urn:openlineage:hive://metastore:dataset:exports.orders`), 1 step away, owned by
    `finance`

    - `revenue.cents` (`urn:dbt:shop:model:model.shop.revenue`), 2 steps away, owned by `finance`


    #### Unknown: these have no column lineage, and may read it


    - `revenue` (`urn:dbt:shop:model:model.shop.revenue`), 1 step away, owned by `finance`

    - `order_states` (`urn:dbt:shop:snapshot:snapshot.shop.order_states`), 1 step away, no owner

    - `order-events` (`urn:kafka:prod:topic:order-events`), 1 step away, no owner

    - `forecast` (`urn:dbt:shop:exposure:exposure.shop.forecast`), 2 steps away, owned by `data-team`

    - `uncompiled` (`urn:dbt:shop:model:model.shop.uncompiled`), 2 steps away, owned by `analyst@example.com`

    - `orders` (`urn:rat:shop:table:bronze.orders`), 2 steps away, owned by `data-team`

    - `orders` (`urn:rat:shop:table:silver.orders`), 3 steps away, owned by `data-team`, `oncall@example.com`

    - `sales` (`urn:rat:shop:table:gold.sales`), 4 steps away, no owner

    - `revenue` (`urn:metabase:prod:dashboard:revenue`), 5 steps away, owned by `finance`
  reason: *folder
- question: edit with the tool
  at: body.result.content.0.text
  now: Saved; the version is 45
  reason: The upgrade takes one revision to give that table its own URN, and one for the new wording of a file's problem.
- question: the job has the inputs of that run
  at: body.data.entity.edges.nodes.2.targetUrn
  now: urn:openlineage:hive://metastore:dataset:exports.orders
  reason: *folder
- question: all entities after the writes
  at: body.data.entities.nodes.16
  now:
    {
      urn: urn:openlineage:hive://metastore:dataset:exports.orders,
      status: ACTIVE,
      description: Orders for the accountants.
    }
  reason: *folder
- question: all entities after the writes
  at: body.data.entities.nodes.17.urn
  now: urn:openlineage:kafka://broker:dataset:clicks
  reason: *folder
- question: all entities after the writes
  at: body.data.entities.nodes.18
  now:
    {
      urn: urn:openlineage:postgres://db.example.com:5432:dataset:store.public.customers,
      status: ACTIVE,
      description: null
    }
  reason: *folder
- question: all entities after the writes
  at: body.data.entities.nodes.19
  now: { urn: urn:openlineage:postgres://db.example.com:5432:dataset:store.tmp.junk, status: REMOVED, description: Late. }
  reason: *folder
- question: all entities after the writes
  at: body.data.entities.nodes.20
  now: { urn: urn:openlineage:postgres://db.example.com:5432:dataset:store.tmp.new, status: ACTIVE, description: null }
  reason: *folder
