// The part of Spark Connect's protocol that we use. Only the numbers and wire types are Spark's; enums are plain numbers.
import protobuf from "protobufjs";

/** A relation is encoded by itself and nested as bytes, so a long chain of steps meets no limit on depth here. */
export type EncodedRelation = Uint8Array;

const MESSAGES = `
syntax = "proto3";

message User { string id = 1; }
message Plan { bytes root = 1; Command command = 2; }
message Pair { string key = 1; string value = 2; }
message Empty {}

message ExecutePlanRequest {
  string session = 1; User user = 2; Plan plan = 3; string client = 4; string operation = 6; string serverSession = 8;
}
message ExecutePlanResponse {
  message Batch { bytes data = 2; }
  message Checkpoint { Cached relation = 1; }
  Batch batch = 2; Type schema = 7; string serverSession = 15; Checkpoint checkpoint = 19;
}
message AnalyzePlanRequest {
  message Question { Plan plan = 1; int32 mode = 2; }
  string session = 1; User user = 2; string client = 3; Question schema = 4; Question explain = 5; string serverSession = 17;
}
message AnalyzePlanResponse {
  message Schema { Type type = 1; }
  Schema schema = 2; Text explain = 3; string serverSession = 15;
}
message ConfigRequest {
  message Set { repeated Pair pairs = 1; }
  message Unset { repeated string keys = 1; }
  message Change { Set set = 1; Unset unset = 6; }
  string session = 1; User user = 2; Change change = 3; string client = 4; string serverSession = 8;
}
message ConfigResponse { string serverSession = 4; }
message InterruptRequest { string session = 1; User user = 2; string client = 3; int32 scope = 4; string operation = 6; }
message InterruptResponse {}
message ReleaseSessionRequest { string session = 1; User user = 2; string client = 3; }
message ReleaseSessionResponse {}

message Command {
  message Table { string name = 1; int32 method = 2; }
  message Write {
    bytes input = 1; string format = 2; string path = 3; Table table = 4; int32 mode = 5;
    repeated string partitionBy = 7; map<string, string> options = 9;
  }
  message View { bytes input = 1; string name = 2; bool isGlobal = 3; bool replaces = 4; }
  message Sql { bytes input = 6; }
  message Checkpoint { bytes input = 1; bool isLocal = 2; bool isEager = 3; }
  message Forget { Cached relation = 1; }
  Write write = 2; View view = 3; Sql sql = 5; Checkpoint checkpoint = 14; Forget forget = 15;
}

message Text { string text = 1; }
message Cached { string id = 1; }
message Relation {
  message Common { int64 planId = 2; }
  message Table { string name = 1; map<string, string> options = 2; }
  message Source { string format = 1; string schema = 2; map<string, string> options = 3; repeated string paths = 4; }
  message Read { Table table = 1; Source source = 2; }
  message Project { bytes input = 1; repeated Expression items = 3; }
  message Filter { bytes input = 1; Expression condition = 2; }
  message Join { bytes left = 1; bytes right = 2; Expression on = 3; int32 type = 4; repeated string using = 5; }
  message SetOperation { bytes left = 1; bytes right = 2; int32 type = 3; bool all = 4; bool byName = 5; bool allowsMissing = 6; }
  message Sort { bytes input = 1; repeated Ordering keys = 2; bool isGlobal = 3; }
  message Counted { bytes input = 1; int32 count = 2; }
  message Pivot { Expression column = 1; repeated Literal values = 2; }
  message Aggregate { bytes input = 1; int32 type = 2; repeated Expression keys = 3; repeated Expression items = 4; Pivot pivot = 5; }
  message Local { bytes data = 1; string schema = 2; }
  message Deduplicate { bytes input = 1; repeated string keys = 2; bool byAll = 3; }
  message Named { bytes input = 1; string name = 2; }
  message Repartition { bytes input = 1; int32 count = 2; bool shuffles = 3; }
  message Rename { bytes input = 1; repeated Pair names = 3; }
  message Drop { bytes input = 1; repeated string names = 3; }
  message WithColumns { bytes input = 1; repeated Alias columns = 2; }
  message RepartitionBy { bytes input = 1; repeated Expression keys = 2; int32 count = 3; }
  message Fill { bytes input = 1; repeated string columns = 2; repeated Literal values = 3; }
  message Catalog { Text dropView = 15; Text dropGlobalView = 16; }
  Common common = 1; Read read = 2; Project project = 3; Filter filter = 4; Join join = 5; SetOperation setOperation = 6;
  Sort sort = 7; Counted limit = 8; Aggregate aggregate = 9; Text sql = 10; Local local = 11; Counted offset = 13;
  Deduplicate deduplicate = 14; Named alias = 16; Repartition repartition = 17; Rename rename = 19; Drop drop = 21;
  WithColumns withColumns = 23; Named hint = 24; RepartitionBy repartitionBy = 27; Cached cached = 37; Fill fill = 90;
  Catalog catalog = 200;
}

message Expression { Text sql = 4; Alias alias = 6; Ordering ordering = 9; }
message Alias { Expression operand = 1; repeated string names = 2; }
message Ordering { Expression operand = 1; int32 direction = 2; int32 nulls = 3; }
message Literal { oneof kind { Type null = 1; bool boolean = 3; int64 long = 7; double double = 11; string string = 13; } }

message Type {
  message Decimal { int32 scale = 1; int32 precision = 2; }
  message String { string collation = 2; }
  message Interval { int32 start = 1; int32 end = 2; }
  message Array { Type element = 1; bool containsNull = 2; }
  message Field { string name = 1; Type type = 2; bool nullable = 3; }
  message Struct { repeated Field fields = 1; }
  message Map { Type key = 1; Type value = 2; bool valueContainsNull = 3; }
  oneof kind {
    Empty null = 1; Empty binary = 2; Empty boolean = 3; Empty byte = 4; Empty short = 5; Empty int = 6; Empty long = 7;
    Empty float = 8; Empty double = 9; Decimal decimal = 10; String string = 11; Empty char = 12; Empty varchar = 13;
    Empty date = 14; Empty timestamp = 15; Empty timestamp_ntz = 16; Empty calendar_interval = 17;
    Interval year_month_interval = 18; Interval day_time_interval = 19; Array array = 20; Struct struct = 21;
    Map map = 22; Empty variant = 25;
  }
}`;

const { root } = protobuf.parse(MESSAGES, { keepCase: true });

export function encode(message: string, fields: object): Uint8Array {
  return root.lookupType(message).encode(fields).finish();
}

export function decode<Message>(message: string, bytes: Uint8Array): Message {
  return root.lookupType(message).decode(bytes) as Message;
}

export function encodeRelation(fields: object): EncodedRelation {
  return encode("Relation", fields);
}
