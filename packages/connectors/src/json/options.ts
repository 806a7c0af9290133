import { flag, type OptionValues } from "../options.ts";
import { RECORD_OPTIONS } from "../records/misfits.ts";
import { TRANSPORT_OPTIONS } from "../records/transport.ts";

export const JSON_OPTIONS = {
  ...TRANSPORT_OPTIONS,
  ...RECORD_OPTIONS,
  multiLine: flag,
  primitivesAsString: flag,
  prefersDecimal: flag,
  inferTimestamp: flag,
  dropFieldIfAllNull: flag,
  allowComments: flag,
  allowUnquotedFieldNames: flag,
  allowSingleQuotes: flag,
  allowNumericLeadingZeros: flag,
  allowNonNumericNumbers: flag,
  allowBackslashEscapingAnyCharacter: flag,
  allowUnquotedControlChars: flag,
  ignoreNullFields: flag,
};

export type JsonOptions = OptionValues<typeof JSON_OPTIONS>;
