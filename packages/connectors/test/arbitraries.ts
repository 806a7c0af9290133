import { arrayType, field, mapType, parseDataType, structType, toExact } from "@sparquet/engine";
import fc from "fast-check";

const SCALARS =
  "boolean;tinyint;smallint;int;bigint;float;double;string;binary;date;timestamp;timestamp_ntz;decimal(7,2);decimal(18,3);decimal(38,9)";

const scalarType = fc.constantFrom(...SCALARS.split(";").map((text) => parseDataType(text)));
const fieldsOf = (type) =>
  fc.array(type, { minLength: 1, maxLength: 4 }).map((types) => types.map((own, i) => field(`c${i}`, own)));

const anyType = (depth) =>
  depth === 0
    ? scalarType
    : fc.oneof(
        { arbitrary: scalarType, weight: 3 },
        anyType(depth - 1).map((element) => arrayType(element)),
        fc.tuple(scalarType, anyType(depth - 1)).map(([key, value]) => mapType(key, value)),
        fieldsOf(anyType(depth - 1)).map(structType),
      );

const signed = (limit) => fc.bigInt(-limit, limit - 1n).map(toExact);

function present(type) {
  switch (type.kind) {
    case "boolean":
      return fc.boolean();
    case "byte":
      return signed(128n);
    case "short":
      return signed(32768n);
    case "int":
    case "date":
      return fc.integer();
    case "float":
      return fc.float();
    case "double":
      return fc.double();
    case "string":
      return fc.string({ unit: "binary" });
    case "binary":
      return fc.uint8Array();
    case "decimal":
      return signed(10n ** BigInt(type.precision) - 1n);
    case "array":
      return fc.array(nullable(type.element), { maxLength: 3 });
    case "map":
      return fc.array(fc.tuple(present(type.key), nullable(type.value)), { maxLength: 3 });
    case "struct":
      return fc.tuple(...type.fields.map((own) => nullable(own.type)));
    default:
      return signed(2n ** 63n);
  }
}

const nullable = (type) => fc.option(present(type), { freq: 4 });

export const anyTable = fieldsOf(anyType(3)).chain((schema) =>
  fc.record({
    schema: fc.constant(schema),
    rows: fc.array(present(structType(schema)), { maxLength: 40, size: "max" }),
  }),
);
