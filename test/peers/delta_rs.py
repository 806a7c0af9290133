"""Does to a Delta table what each line of JSON on standard input asks, and answers with a line of JSON."""
import json
import sys
import traceback

import pyarrow as pa
from deltalake import DeltaTable, QueryBuilder, Schema, write_deltalake


def arrow(columns, rows):
    return pa.Table.from_pylist(rows, pa.schema([(name, pa.string() if name == "p" else pa.int64()) for name in columns]))


def create(path, fields, configuration):
    DeltaTable.create(path, Schema.from_json(json.dumps({"type": "struct", "fields": fields})), partition_by=["p"], configuration=configuration)


def constrain(path, constraints):
    DeltaTable(path).alter.add_constraint(constraints)


def write(path, columns, rows, **options):
    write_deltalake(path, arrow(columns, rows), partition_by=["p"], **options)


def merge(path, columns, rows, delete_when, delete_unmatched):
    merger = DeltaTable(path).merge(arrow(columns, rows), "T.id = S.id", source_alias="S", target_alias="T")
    merger = merger.when_matched_delete(delete_when).when_matched_update_all().when_not_matched_insert_all()
    merger.when_not_matched_by_source_delete(delete_unmatched).execute()


def optimize(path):
    DeltaTable(path).optimize.compact()


def checkpoint(path):
    DeltaTable(path).create_checkpoint()


def vacuum(path):
    DeltaTable(path).vacuum(retention_hours=0, dry_run=False, enforce_retention_duration=False)


def read(path, version=None):
    return DeltaTable(path, version=version).to_pyarrow_table().to_pylist()


def query(path):
    """Unlike `read`, it knows deletion vectors and column mapping."""
    return pa.table(QueryBuilder().register("t", DeltaTable(path)).execute("SELECT * FROM t").read_all()).to_pylist()


def changes(path, version):
    feed = pa.table(DeltaTable(path).load_cdf(starting_version=version, ending_version=version).read_all())
    return feed.drop_columns(["_commit_version", "_commit_timestamp"]).to_pylist()


for line in sys.stdin:
    request = json.loads(line)
    try:
        answer = {"result": globals()[request.pop("action")](**request)}
    except Exception:
        answer = {"error": traceback.format_exc()}
    print(json.dumps(answer), flush=True)
