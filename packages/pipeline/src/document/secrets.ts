// Passwords and keys, which nothing that we print or save may show.
import type { Json } from "./place.ts";

const MASK = "***";
const SECRET_NAME =
  /passw|pwd|passphrase|secret|token|credential|jaas|authoriz|user.?info|connection.?string|\bsas\b|(?:access|account|api|private|ssl|store|encryption|pem|client).?key/i;
/** A password inside a URL or a connection string. */
const EMBEDDED = /:\/\/[^/:@\s]*:([^/\s]+)@|(?:password|pwd|secret|token|sig|signature|accountkey)=["']?([^;&"'\s]+)/gi;

/** `isSetting` is for a value under `options` or `configs`, where names say what they hold. */
export function secretsIn(value: Json | undefined, isSetting = false, name = ""): string[] {
  if (typeof value === "object" && value !== null) {
    return Object.entries(value).flatMap(([key, item]) =>
      secretsIn(item, isSetting || key === "options" || key === "configs", Array.isArray(value) ? name : key),
    );
  }
  if (value === null || value === undefined || typeof value === "boolean" || !(isSetting || name === "path")) return [];
  const text = String(value);
  const embedded = [...text.matchAll(EMBEDDED)].map(([, inUrl, named]) => inUrl ?? named);
  return SECRET_NAME.test(name) && text !== "" ? [text, ...embedded] : embedded;
}

/** A short secret is masked only as a whole word, or it would take the text apart. */
export function withoutSecrets(text: string, secrets: readonly string[]): string {
  if (secrets.length === 0) return text;
  const patterns = secrets
    .flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1)])
    .sort((a, b) => b.length - a.length)
    .map((secret) => {
      const exact = secret.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
      return secret.length < 8 ? `(?<![a-zA-Z\\d])${exact}(?![a-zA-Z\\d])` : exact;
    });
  return text.replace(new RegExp(patterns.join("|"), "g"), MASK);
}
