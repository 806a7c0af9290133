// Readers of option values, for commander.
import type { Parameters, ParameterValue } from "@sparquet/pipeline";
import { InvalidArgumentError } from "commander";

const SIZE_UNITS = "kmgt";
/** A string, which is left alone, or a number that a double would respell. */
const STRING_OR_INEXACT_NUMBER = /"(?:[^"\\]|\\.)*"|-?(?:\d+\.\d+|\d{16,})(?:[eE][+-]?\d+)?/g;

/** Numbers keep the digits that they were written with: 2.0 stays a fraction, and a long key stays whole. */
export function jsonParameters(text: string, earlier: Parameters = {}): Parameters {
  const marked = text.replace(STRING_OR_INEXACT_NUMBER, (part) =>
    part[0] === '"' ? part : JSON.stringify({ digits: part }),
  );
  let parsed: unknown;
  try {
    parsed = JSON.parse(marked);
  } catch {
    parsed = undefined;
  }
  if (typeof parsed !== "object" || parsed === null || Array.isArray(parsed)) {
    throw new InvalidArgumentError(`Expected a JSON object, such as '{"region": "br"}'.`);
  }
  return { ...earlier, ...parsed };
}

/** The value is text, except that `true`, `false` and a JSON list mean what they do in `--params`. */
export function oneParameter(text: string, earlier: Parameters = {}): Parameters {
  const [, name, written] = /^(\w+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError("Expected name=value.");
  return { ...earlier, [name]: /^(?:true|false|\[.*\])$/s.test(written) ? jsonOrText(written) : written };
}

function jsonOrText(written: string): ParameterValue | undefined {
  try {
    return jsonParameters(`{"value": ${written}}`).value;
  } catch {
    return written;
  }
}

export function byteSize(text: string): number {
  const [, amount, unit] = /^(\d+(?:\.\d+)?)\s*([kmgt])i?b?$/i.exec(text) ?? [];
  if (!Number(amount)) throw new InvalidArgumentError("Expected a size such as 256MB or 4GB.");
  return Math.floor(Number(amount) * 1024 ** (SIZE_UNITS.indexOf(unit.toLowerCase()) + 1));
}

export function threadCount(text: string): number {
  if (!/^[1-9]\d{0,2}$/.test(text)) throw new InvalidArgumentError("Expected a whole number from 1 to 999.");
  return Number(text);
}

export function wholeNumber(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError("Expected a whole number.");
  return Number(text);
}

/** For an option that may be repeated. */
export function oneMore(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}
