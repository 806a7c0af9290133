// What to tell someone whose numbers or dates are spelt in another country's way.
import { type DataType, isNumeric } from "../types/data-type.ts";
import { isDatetime } from "../types/families.ts";

const COMMA_NUMBER = /^[+-]?\d[\d. ]*,\d+$/;
const GROUPED_NUMBER = /^[+-]?\d{1,3}(,\d{3})+(\.\d+)?$/;
const OTHER_DATE = /^(\d{1,4}[/.]\d{1,2}[/.]\d{1,4}|\d{1,2}-\d{1,2}-\d{2,4}|\d{8}$)|\b\p{L}{3,}\b.*\d{2}/u;

export function spellingHint(text: string, type: DataType): string | undefined {
  const value = text.trim();
  const reading = "read the CSV column as a decimal, with `schema` and a `locale` such as";
  if (isNumeric(type) && GROUPED_NUMBER.test(value)) {
    return `If its comma groups thousands, use replace(x, ',', ''). If it is a decimal comma, ${reading} de-DE.`;
  }
  if (isNumeric(type) && COMMA_NUMBER.test(value)) {
    return `It has a decimal comma. Use replace(replace(x, '.', ''), ',', '.'), or ${reading} de-DE.`;
  }
  if (!isDatetime(type) || !OTHER_DATE.test(value)) return undefined;
  const [option, parser] = type.kind === "date" ? ["dateFormat", "to_date"] : ["timestampFormat", "to_timestamp"];
  return `It is not spelt yyyy-MM-dd. Give its pattern, such as dd/MM/yyyy, in the file's option \`${option}\` or to ${parser}(x, pattern).`;
}
