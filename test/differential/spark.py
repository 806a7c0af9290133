"""One Spark session that answers queries: a JSON line {sql, conf} in, a JSON line out."""
import json
import os
import sys

os.environ.update(TZ="UTC", SPARK_LOCAL_IP="127.0.0.1")
# The JVM inherits the standard output, so answers get a descriptor of their own.
answers = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)

from pyspark.logger import PySparkLogger
from pyspark.sql import SparkSession

# Each query is tiny and runs once, so compiling it would only cost time.
root = SparkSession.builder.master("local[1]").config(map={
    "spark.log.level": "OFF",
    "spark.ui.enabled": False,
    "spark.ui.showConsoleProgress": False,
    "spark.sql.adaptive.enabled": False,
    "spark.sql.shuffle.partitions": 1,
    "spark.sql.codegen.wholeStage": False,
    "spark.sql.codegen.factoryMode": "NO_CODEGEN",
    "spark.sql.debug.maxToStringFields": 1000,
    "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:ReservedCodeCacheSize=256m",
}).getOrCreate()
PySparkLogger.getLogger("SQLQueryContextLogger").disabled = True
sessions = {}


def session_for(conf):
    key = json.dumps(conf)
    if key not in sessions:
        sessions[key] = root.newSession()
        for name, value in conf.items():
            sessions[key].conf.set(name, value)
    return sessions[key]


def rows_of(session, sql):
    frame = session.sql(sql)
    columns = [{"name": f.name(), "type": f.dataType().catalogString()} for f in frame._jdf.schema().fields()]
    names = [f"c{at}" for at in range(len(columns))]
    texts = [f"{'hex' if column['type'] == 'binary' else 'string'}({name})" for name, column in zip(names, columns)]
    # A Java list of rows that each hold one JSON text prints as JSON, which spares a call for each cell.
    collected = frame.toDF(*names).selectExpr(f"to_json(array({','.join(texts)}))")._jdf.collectAsList()
    return {"columns": columns, "rows": [row for [row] in json.loads(collected.toString())]}


def failure_of(error):
    condition = getattr(error, "getCondition", lambda: None)() or ""
    is_stable = condition and not condition.startswith(("_LEGACY", "INTERNAL_ERROR"))
    message = getattr(error, "_desc", None) or str(error)
    return {"error": condition.split(".")[0] if is_stable else None, "message": message[:300]}


for line in sys.stdin.buffer:
    question = json.loads(line)
    try:
        answer = rows_of(session_for(question["conf"]), question["sql"])
    except Exception as error:
        answer = failure_of(error)
    print(json.dumps(answer), file=answers, flush=True)
root.stop()
