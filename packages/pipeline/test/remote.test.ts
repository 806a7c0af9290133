// What needs no server. The rest is in test/peers/connect.peers.ts.
import { expect, test } from "vitest";
import { parseAddress } from "../src/remote/address.ts";
import { overwriteReaches } from "../src/remote/overlap.ts";

test("a connection string has Spark's parameters, and the others are headers", () => {
  expect(parseAddress("sc://spark.example")).toMatchObject({ server: "spark.example:15002", usesTls: false });
  expect(parseAddress("sc://[::1]:443/;use_ssl=TRUE;user_id=a%20b;X-Cluster=7")).toMatchObject({
    server: "[::1]:443",
    usesTls: true,
    userId: "a b",
    headers: new Map([["x-cluster", "7"]]),
  });
});

test("a token goes without TLS only to loopback", () => {
  expect(parseAddress("sc://localhost/;token=a==")).toMatchObject({ token: "a==", usesTls: false });
  expect(parseAddress("sc://127.0.0.1.example/;token=a").usesTls).toBe(true);
  expect(parseAddress("sc://spark.example", "from-the-environment").usesTls).toBe(true);
  expect(() => parseAddress("sc://spark.example/;token=a;use_ssl=false")).toThrow("only over TLS");
});

test.each([
  "http://h/;token=hush",
  "sc://h;token=hush",
  "sc://h/;hush",
  "sc://h/;token=hush%",
  "sc://h/;token=hush%0A",
  "sc://h:99999/;token=hush",
])("%s is refused, and not quoted", (url) =>
  expect(() => parseAddress(url)).toThrow(/^\[INVALID_CONNECT_URL\](?!.*hush)/s),
);

test.each([
  ["/data", "/data/in/part.csv", true],
  ["/data/in/day=1", "file:///data/in/", true],
  ["s3a://lake/in", "s3://lake/x/../in", true],
  ["/data/in_1", "/data/in_?/*.csv", true],
  ["/data/b/c", "/data/{a,b/c}", true],
  ["/data/out", "/data/*.csv", false],
  ["/data/in2", "/data/in", false],
])("an overwrite of %s reaches a read of %s: %s", (folder, read, reaches) => {
  expect(overwriteReaches(folder, read)).toBe(reaches);
});
