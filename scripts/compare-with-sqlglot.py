"""Compares a server's column lineage for a dbt project with sqlglot's.

    python scripts/compare-with-sqlglot.py TARGET [URL]

TARGET holds the manifest.json and catalog.json that the server has ingested. sqlglot gets the same
compiled code, and the catalog's columns. It exits with 1 if they disagree on a column that both trace.
"""

import json
import sys
from collections import Counter
from functools import cache
from pathlib import Path
from urllib.request import Request, urlopen

import sqlglot
from sqlglot import exp
from sqlglot.lineage import lineage
from sqlglot.optimizer.qualify import qualify
from sqlglot.optimizer.scope import build_scope
from sqlglot.schema import MappingSchema

QUERY = """query ($urn: String!, $name: String!) {
  entity(urn: $urn) { column(name: $name) { lineage(direction: UPSTREAM, depth: 1) {
    unknown { totalCount }
    steps(first: 1000) { nodes { column { name entity { urn } } via { kind column { name entity { urn } } } } }
  } } }
}"""

target = Path(sys.argv[1])
url = sys.argv[2] if len(sys.argv) > 2 else "http://127.0.0.1:8080"
manifest, catalog = (json.loads((target / name).read_text()) for name in ("manifest.json", "catalog.json"))
dialect = manifest["metadata"]["adapter_type"]
nodes = manifest["nodes"] | manifest["sources"]
tables = catalog["nodes"] | catalog["sources"]


def table_of(id):
    node = nodes[id]
    return node["database"], node["schema"], node.get("identifier") or node["alias"]


schema = MappingSchema(dialect=dialect)
for id, table in tables.items():
    if id in nodes:
        columns = sorted(table["columns"].values(), key=lambda column: column["index"])
        schema.add_table(exp.table_(*reversed(table_of(id))), {column["name"]: "text" for column in columns})


@cache
def ours(id, name):
    """The (table, column) pairs that its values come from, or None if the server is in doubt."""
    urn = f"urn:dbt:{manifest['metadata']['project_name']}:model:{id}"
    body = json.dumps({"query": QUERY, "variables": {"urn": urn, "name": name}}).encode()
    with urlopen(Request(f"{url}/graphql", body, {"Content-Type": "application/json"})) as reply:
        column = json.load(reply)["data"]["entity"]["column"]
    if not column or column["lineage"]["unknown"]["totalCount"]:
        return None
    sources = set()
    for step in column["lineage"]["steps"]["nodes"]:
        # sqlglot follows values only.
        if {"kind": "INDIRECT", "column": {"name": name, "entity": {"urn": urn}}} in step["via"]:
            continue
        source, field = step["column"]["entity"]["urn"].split(":")[-1], step["column"]["name"]
        # It also sees through an ephemeral model, whose code dbt has pasted in.
        if nodes[source]["config"].get("materialized") != "ephemeral":
            sources.add((table_of(source), field.lower()))
        elif (beyond := ours(source, field)) is None:
            return None
        else:
            sources |= beyond
    return sources


def theirs(query, scope, name):
    try:
        root = lineage(name, query, scope=scope, dialect=dialect, trim_selects=False, copy=False)
    except sqlglot.errors.SqlglotError:
        return None
    sources = set()
    for node in root.walk():
        if isinstance(node.expression, exp.Placeholder) or node.name == "*" or node.name.endswith(".*"):
            return None
        if isinstance(table := node.expression, exp.Table):
            sources.add(((table.catalog, table.db, table.name), node.name.split(".")[-1].strip('"').lower()))
    return sources


def verdict(a, b, itself):
    if a is None or b is None:
        return "neither traces" if a is b else "only sqlglot traces" if a is None else "only Metagraph traces"
    # An incremental model may carry a column's old value forward, and a walk leaves out its start.
    if a != b and a == b - {itself}:
        return "sqlglot adds the column itself"
    return "agree" if a == b else "disagree"


def shown(sources):
    return sources and sorted(f"{table[-1]}.{column}" for table, column in sources)


tally = Counter()
models = {id: node for id, node in nodes.items() if node["resource_type"] == "model"}
for id, model in models.items():
    query = sqlglot.parse_one(model["compiled_code"], dialect=dialect)
    query = qualify(query, schema=schema, dialect=dialect, validate_qualify_columns=False, identify=False)
    scope = build_scope(query)
    # An ephemeral model is not in the catalog.
    for name in tables[id]["columns"] if id in tables else query.named_selects:
        a, b = ours(id, name), theirs(query, scope, name)
        outcome = verdict(a, b, (table_of(id), name.lower()))
        tally[outcome] += 1
        if outcome != "agree":
            print(f"{outcome}: {model['name']}.{name}: Metagraph {shown(a)}, sqlglot {shown(b)}")

total = tally.total()
traced = total - tally["neither traces"] - tally["only sqlglot traces"]
print(f"{len(models)} models, {total} columns, {traced} traced ({traced / total:.1%}); sqlglot {sqlglot.__version__}")
for outcome, count in tally.most_common():
    print(f"{count:6} {outcome}")
sys.exit(tally["disagree"] > 0)
