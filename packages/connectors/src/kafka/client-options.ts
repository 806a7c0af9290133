// Spark's `kafka.*` options, as settings of the client.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { ConnectionOptions } from "node:tls";
import { fail, notSupported } from "@sparquet/engine";
import type { SASLOptions } from "kafkajs";
import type { Options } from "../connector.ts";
import { invalidOption, nameList, type OptionValues, oneOf, readOptions, text, wholeNumber } from "../options.ts";
import type { ClientSettings } from "./kafkajs.ts";

export const CLIENT_OPTIONS = {
  bootstrap_servers: nameList,
  "kafka.bootstrap.servers": nameList,
  "kafka.client.id": text,
  "kafka.request.timeout.ms": wholeNumber,
  "kafka.security.protocol": oneOf("PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL"),
  "kafka.sasl.mechanism": oneOf("plain", "scram-sha-256", "scram-sha-512"),
  "kafka.sasl.jaas.config": text,
  "kafka.ssl.endpoint.identification.algorithm": oneOf("https"),
  "kafka.ssl.truststore.type": oneOf("PEM"),
  "kafka.ssl.truststore.location": text,
  "kafka.ssl.truststore.certificates": text,
  "kafka.ssl.keystore.type": oneOf("PEM", "PKCS12"),
  "kafka.ssl.keystore.location": text,
  "kafka.ssl.keystore.password": text,
  "kafka.ssl.keystore.key": text,
  "kafka.ssl.keystore.certificate.chain": text,
  "kafka.ssl.key.password": text,
};

type Given = OptionValues<typeof CLIENT_OPTIONS>;

export function clientSettings(options: Options, workingDirectory: string): ClientSettings {
  const given = readOptions(options, CLIENT_OPTIONS);
  const servers = given.bootstrap_servers ?? given["kafka.bootstrap.servers"] ?? [];
  if (servers.length === 0) fail("MISSING_OPTION", "The format kafka needs the option bootstrap_servers.");
  const protocol = given["kafka.security.protocol"] ?? "PLAINTEXT";
  return {
    brokers: servers.map(
      (server) =>
        /^(?:\w+:\/\/)?([\w.-]+:\d{1,5})$/.exec(server)?.[1] ?? invalidOption("bootstrap_servers", server, "host:port"),
    ),
    clientId: given["kafka.client.id"] ?? "sparquet-local",
    requestTimeout: given["kafka.request.timeout.ms"] ?? 30_000,
    ssl: protocol.endsWith("SSL") ? tlsSettings(given, workingDirectory) : undefined,
    sasl: protocol.startsWith("SASL") ? saslSettings(given) : undefined,
  };
}

function tlsSettings(given: Given, workingDirectory: string): ConnectionOptions {
  const read = (store: "truststore" | "keystore"): Buffer | undefined => {
    const path = given[`kafka.ssl.${store}.location`];
    if (path === undefined) return undefined;
    if (!given[`kafka.ssl.${store}.type`]) {
      notSupported(`A JKS ${store}`, `Convert it to PEM, and set kafka.ssl.${store}.type.`);
    }
    return readFileSync(resolve(workingDirectory, path));
  };
  const ca = given["kafka.ssl.truststore.certificates"] ?? read("truststore");
  const keystore = read("keystore");
  const identity =
    given["kafka.ssl.keystore.type"] === "PKCS12"
      ? { pfx: keystore, passphrase: given["kafka.ssl.keystore.password"] }
      : {
          key: given["kafka.ssl.keystore.key"] ?? keystore?.toString(),
          cert: given["kafka.ssl.keystore.certificate.chain"] ?? keystore?.toString(),
          passphrase: given["kafka.ssl.key.password"],
        };
  return { ca: ca?.toString(), ...identity };
}

function saslSettings(given: Given): SASLOptions {
  const mechanism =
    given["kafka.sasl.mechanism"] ??
    notSupported("Kerberos, Kafka's default mechanism,", "Set kafka.sasl.mechanism to PLAIN or a SCRAM form.");
  const pairs = (given["kafka.sasl.jaas.config"] ?? "").matchAll(
    /(\w+)\s*=\s*(?:"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'|([^\s;]+))/g,
  );
  const { username, password } = Object.fromEntries(
    [...pairs].map(([, name, double, single, bare]) => [name, (double ?? single ?? bare).replace(/\\(.)/g, "$1")]),
  );
  if (username === undefined || password === undefined) {
    fail("INVALID_OPTION_VALUE", "The option kafka.sasl.jaas.config must give a username and a password.");
  }
  return { mechanism, username, password } as SASLOptions;
}
