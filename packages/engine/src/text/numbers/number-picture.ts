// The formats of `to_char` and `to_number`, such as `$9,999.99MI`.
import { fail } from "../../errors/sparquet-error.ts";
import { type Exact, toExact } from "../../types/exact.ts";
import { splitDigits } from "./decimal-format.ts";

const SHAPE = /^(S|MI)?(\$)?(S|MI)?((?:[09]+(?:,[09]+)*)?)(?:(\.)((?:[09]+(?:,[09]+)*)?))?(S|MI)?(PR)?$/;

export class NumberPicture {
  readonly precision: number;
  readonly scale: number;
  /** Signs, `$`, the point, angle brackets and runs of digits, in order. */
  private readonly tokens: readonly string[];

  constructor(format: string) {
    const text = format.toUpperCase().replaceAll("G", ",").replaceAll("D", ".");
    const match = SHAPE.exec(text);
    const digitCount = (part = ""): number => part.replaceAll(",", "").length;
    this.scale = digitCount(match?.[6]);
    this.precision = digitCount(match?.[4]) + this.scale;
    if (!match || this.precision === 0 || /S.*S|MI.*MI/.test(text))
      fail("INVALID_FORMAT", `'${format}' is not a valid number format.`, "An example is '$9,999.99MI'.");
    const tokens = match.slice(1, 8).filter(Boolean);
    this.tokens = match[8] ? ["<", ...tokens, ">"] : tokens;
  }

  format(unscaled: Exact, scale: number): string {
    const [whole, allPlaces] = splitDigits(unscaled, scale);
    const fraction = allPlaces.replace(/0+$/, "");
    const room = this.precision - this.scale;
    const fits = whole.length <= room && fraction.length <= this.scale;
    const digits = [...(fits ? whole.padStart(room) + fraction.padEnd(this.scale, "0") : "#".repeat(this.precision))];
    let text = "";
    const addSign = (sign: string): void => {
      text = text.replace(/\.( *)$/, " $1").replace(/ *$/, (spaces) => sign + spaces);
    };
    // A sign moves right, to stay beside the digits.
    const addSpace = (): void => {
      text = text.replace(/[-+<]?$/, " $&");
    };
    for (const token of this.tokens) {
      if (token === ".") text = `${text.replace(/ $/, "0")}.`;
      else if (token === "$" || (token === "<" && unscaled < 0)) text += token;
      else if (token === "S" || (token === "MI" && unscaled < 0)) addSign(unscaled < 0 ? "-" : "+");
      else if (token === "MI") text += " ";
      else if (token === ">") addSign(unscaled < 0 ? ">" : "  ");
      else if (token !== "<") {
        for (const slot of token.replace(/\d+/g, (run) => run[0].repeat(run.length))) {
          const character = slot === "," ? (/\d$/.test(text) ? "," : " ") : digits.shift();
          if (character !== " " || slot === "0") text += character === " " ? "0" : character;
          else addSpace();
        }
      }
    }
    text = text.replace(/\.( *)$/, " $1");
    return /^[-+]?$/.test(text) ? "0" : text;
  }

  /** The unscaled value, or `undefined` if the text does not fit. */
  parse(input: string): Exact | undefined {
    let rest = input;
    const take = (syntax: RegExp): string => {
      const taken = syntax.exec(rest)?.[0] ?? "";
      rest = rest.slice(taken.length);
      return taken;
    };
    let [whole, fraction, signs, isPastPoint] = ["", "", "", false];
    for (const token of this.tokens) {
      if (token === "$" && !take(/^\$/)) return undefined;
      isPastPoint ||= token === ".";
      if (token === ".") take(/^\./);
      if (SIGNS[token]) signs += take(SIGNS[token]);
      if (!/\d/.test(token)) continue;
      const groups = take(/^[\d,\s]*/)
        .replace(/\s/g, "")
        .split(",");
      if (!fitsGroups(groups, token.split(","), isPastPoint)) return undefined;
      if (isPastPoint) fraction = groups.join("");
      else whole = groups.join("");
    }
    if (rest !== "" || whole + fraction === "" || signs.includes("<") !== signs.includes(">")) return undefined;
    const magnitude = BigInt(whole + fraction.padEnd(this.scale, "0"));
    return toExact(signs.replace(/[+>]/g, "").length % 2 === 1 ? -magnitude : magnitude);
  }
}

const SIGNS: Readonly<Record<string, RegExp>> = { S: /^[-+]/, MI: /^-/, "<": /^</, ">": /^>/ };

/** Groups pair up from the right. Before the point, one that starts with 0 must be full. */
function fitsGroups(groups: readonly string[], slots: readonly string[], isFraction: boolean): boolean {
  if (groups.length > slots.length) return false;
  return slots.every((slot, index) => {
    const { length } = groups[index + groups.length - slots.length] ?? "";
    return slot[0] === "0" && !isFraction ? length === slot.length : length <= slot.length;
  });
}
