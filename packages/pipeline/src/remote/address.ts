// Spark's connection string: sc://host:port/;name=value;...
import { fail } from "@sparquet/engine";

export interface Address {
  /** `host:port`, which is all of the string that may be shown. */
  readonly server: string;
  readonly isLoopback: boolean;
  readonly usesTls: boolean;
  readonly token?: string;
  readonly userId?: string;
  readonly userAgent?: string;
  readonly sessionId?: string;
  /** As in Spark, any other parameter is a header of every call. */
  readonly headers: ReadonlyMap<string, string>;
}

const DEFAULT_PORT = 15002;
const FORM = /^sc:\/\/([\w.-]+|\[[\da-f:.]+\])(?::(\d{1,5}))?(?:\/(?:;(.*))?)?$/i;
const LOOPBACK = /^(?:localhost|127(?:\.\d{1,3}){3}|\[::1\])$/i;
const PARAMETER = /^([\w.-]+)=(.+)$/;
const PRINTABLE = /^[ -~]+$/;

/** No message quotes the string, which may hold a token. */
function invalid(problem: string): never {
  const hint = "Write it as sc://host:15002, or sc://host:443/;use_ssl=true;token=TOKEN.";
  return fail("INVALID_CONNECT_URL", `The remote's address ${problem}.`, hint);
}

function parameterOf(text: string): [name: string, value: string] {
  const [, name, value] = PARAMETER.exec(text) ?? invalid("has a parameter that is not name=value");
  try {
    return [name.toLowerCase(), decodeURIComponent(value)];
  } catch {
    return invalid("has a % that starts no escape");
  }
}

export function parseAddress(url: string, defaultToken?: string): Address {
  const [, host, port = DEFAULT_PORT, parameters = ""] = FORM.exec(url) ?? invalid("is not a connection string");
  if (Number(port) > 65_535) invalid("has a port above 65535");
  const {
    token = defaultToken || undefined,
    use_ssl: ssl,
    user_id: userId,
    user_agent: userAgent,
    session_id: sessionId,
    ...headers
  }: Partial<Record<string, string>> = Object.fromEntries(parameters.split(";").filter(Boolean).map(parameterOf));
  if (ssl !== undefined && !/^(?:true|false)$/i.test(ssl)) invalid("has a use_ssl that is neither true nor false");
  if (![token, ...Object.values(headers)].every((value) => value === undefined || PRINTABLE.test(value)))
    invalid("has a token or a header that is not printable ASCII");
  const isLoopback = LOOPBACK.test(host);
  const needsTls = token !== undefined && !isLoopback;
  const usesTls = ssl === undefined ? needsTls : ssl.toLowerCase() === "true";
  if (needsTls && !usesTls) invalid("has use_ssl=false, and a token goes to another machine only over TLS");
  return {
    server: `${host}:${port}`,
    isLoopback,
    usesTls,
    token,
    userId,
    userAgent,
    sessionId,
    headers: new Map(Object.entries(headers) as [string, string][]),
  };
}
