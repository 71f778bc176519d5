"""Writes to a real Iceberg catalog. Standard input has the catalog's settings, and the tables to create or a change."""
import json
import sys

import pyarrow as pa
from pyiceberg.catalog import load_catalog
from pyiceberg.schema import Schema
from pyiceberg.types import NestedField

job = json.load(sys.stdin)
catalog = load_catalog("lake", type="rest", **job["settings"])

tables = job.get("create", {})
for depth in (1, 2):
    for namespace in {tuple(name.split(".")[:depth]) for name in tables}:
        catalog.create_namespace(namespace)
for name, columns in tables.items():
    fields = [
        NestedField.model_validate({"id": at + 1, "name": column, "type": kind, "required": False})
        for at, (column, kind) in enumerate(columns.items())
    ]
    catalog.create_table(name, Schema(*fields))

for name, rows in job.get("append", {}).items():
    table = catalog.load_table(name)
    table.append(pa.Table.from_pylist(rows, schema=table.schema().as_arrow()))
for name, (old, new) in job.get("rename", {}).items():
    catalog.load_table(name).update_schema().rename_column(old, new).commit()
for name in job.get("drop", []):
    catalog.drop_table(name)
