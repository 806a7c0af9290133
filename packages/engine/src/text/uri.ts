// URIs as `java.net.URI` reads them: by RFC 2396, and with nothing normalized, unlike JavaScript's `URL`.

const PARTS = /^(?:([^:/?#]*):)?(?:\/\/([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$/s;
const ILLEGAL = /[\p{Cc}\p{Z}"<>\\^`{|}]|%(?![\da-fA-F]{2})|#.*#/u;
const SERVER = /^(?:([^@[\]]*)@)?(\[[\da-fA-F.]*:[\da-fA-F:.]+(?:%\w+)?\]|[a-zA-Z\d.-]+)(?::\d{0,10})?$/;

function isHost(host: string): boolean {
  if (host[0] === "[") return true;
  if (/^(\d+\.){3}\d+$/.test(host)) return host.split(".").every((part) => Number(part) < 256);
  const labels = host.replace(/\.$/, "").split(".");
  return (
    labels.every((label) => /^[^-](.*[^-])?$/.test(label)) &&
    (labels.length === 1 || /^\D/.test(labels[labels.length - 1]))
  );
}

/** The parts by Spark's names for them, or `undefined` for a text that is no URI. */
export function parseUri(text: string): ReadonlyMap<string, string | undefined> | undefined {
  const [, scheme, authority, path, query, fragment] = PARTS.exec(text) as (string | undefined)[];
  if (ILLEGAL.test(text) || (scheme !== undefined && !/^[a-zA-Z][a-zA-Z\d+.-]*$/.test(scheme))) return undefined;
  const outer = { PROTOCOL: scheme, REF: fragment };
  const isBare = !path && query === undefined;
  if (scheme && authority === undefined && path?.[0] !== "/")
    return isBare ? undefined : new Map(Object.entries(outer));
  const server = SERVER.exec(authority ?? "");
  const [, user, host] = server && isHost(server[2]) ? server : [];
  if (/[[\]]/.test(host ? `${path}` : `${authority}${path}`)) return undefined;
  if (authority === "" && isBare && fragment === undefined) return undefined;
  const file = query === undefined ? path : `${path}?${query}`;
  const inner = { AUTHORITY: authority || undefined, USERINFO: user, HOST: host, PATH: path, QUERY: query, FILE: file };
  return new Map(Object.entries({ ...outer, ...inner }));
}
