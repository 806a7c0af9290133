// librdkafka's mock cluster, kcat as the other client, and a proxy that adds what the mock lacks.
import { execFileSync, spawn } from "node:child_process";
import { createHash, createHmac, pbkdf2Sync } from "node:crypto";
import { once } from "node:events";
import net from "node:net";
import tls from "node:tls";

export async function startCluster(brokers) {
  const mock = spawn("kcat", ["-b", "127.0.0.1:1", "-X", `test.mock.num.brokers=${brokers}`, "-P", "-t", "keep"]);
  let [log, servers] = ["", undefined];
  while (!servers) {
    log += await once(mock.stderr, "data");
    servers = /replaced with (\S+)\s/.exec(log)?.[1];
  }
  mock.stderr.resume();
  const kcat = (args, input) =>
    execFileSync("kcat", ["-q", "-b", servers, ...args], { input, encoding: "utf8", maxBuffer: 1 << 28 });
  return {
    servers,
    produce: (topic, lines, ...args) => kcat(["-P", "-t", topic, "-K:", ...args], `${lines.join("\n")}\n`),
    consume: (topic, format) =>
      kcat(["-C", "-e", "-Z", "-t", topic, "-f", `${format}\n`])
        .split("\n")
        .slice(0, -1),
    stop: () => mock.kill("SIGKILL"),
  };
}

const [PRODUCE, SASL_HANDSHAKE, API_VERSIONS, SASL_AUTHENTICATE] = [0, 17, 18, 36];
const int16 = (value) => Buffer.from(Int16Array.of(value).buffer).reverse();
const int32 = (value) => Buffer.from(Int32Array.of(value).buffer).reverse();
const sized = (...parts) => Buffer.concat([int32(Buffer.concat(parts).length), ...parts]);

function onFrames(socket, handle) {
  let pending = Buffer.alloc(0);
  socket.on("data", (data) => {
    pending = Buffer.concat([pending, data]);
    while (pending.length >= 4 && pending.length >= 4 + pending.readInt32BE(0)) {
      const frame = pending.subarray(4, 4 + pending.readInt32BE(0));
      pending = pending.subarray(4 + frame.length);
      handle(frame);
    }
  });
}

/** Stands before a cluster of one broker. `cuts` is asked about each produce request, by its number. */
export async function startProxy(servers, { identity, user, cuts = () => false }) {
  const brokerPort = Number(servers.split(":")[1]);
  const address = (port) => Buffer.concat([Buffer.from("127.0.0.1"), int32(port)]);
  let produced = 0;
  const serve = (client) => {
    const broker = net.connect(brokerPort, "127.0.0.1");
    const hangUp = () => [client, broker].map((socket) => socket.destroy());
    for (const socket of [client, broker]) socket.on("error", hangUp).on("close", hangUp);
    const kinds = new Map();
    let login = { passed: false };
    onFrames(client, (request) => {
      const [kind, id] = [request.readInt16BE(0), request.subarray(4, 8)];
      const body = request.subarray(10 + request.readInt16BE(8));
      kinds.set(id.readInt32BE(), kind);
      if (kind === SASL_HANDSHAKE) {
        login = loginOf(String(body.subarray(2)), user);
        return client.write(sized(id, int16(0), int32(1), body));
      }
      if (kind === SASL_AUTHENTICATE) {
        const answer = login.step(String(body.subarray(4)));
        return client.write(sized(id, int16(answer === false ? 58 : 0), int16(-1), sized(Buffer.from(answer || ""))));
      }
      if (user && !login.passed && kind !== API_VERSIONS) return hangUp();
      if (kind === PRODUCE && cuts(++produced)) return hangUp();
      broker.write(sized(request));
    });
    onFrames(broker, (response) => {
      const at = response.indexOf(address(brokerPort));
      if (at >= 0) address(server.address().port).copy(response, at);
      if (kinds.get(response.readInt32BE(0)) !== API_VERSIONS) return client.write(sized(response));
      const saslVersions = [SASL_HANDSHAKE, 0, 1, SASL_AUTHENTICATE, 0, 0].map(int16);
      const count = int32(response.readInt32BE(6) + 2);
      client.write(sized(response.subarray(0, 6), count, ...saslVersions, response.subarray(10)));
    });
  };
  const server = identity ? tls.createServer(identity, serve) : net.createServer(serve);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { servers: `127.0.0.1:${server.address().port}`, stop: () => server.close() };
}

/** The server's side of PLAIN (RFC 4616) and SCRAM (RFC 5802). A step gives its answer, or false. */
function loginOf(mechanism, { username, password }) {
  const digest = mechanism.endsWith("512") ? "sha512" : "sha256";
  const hmac = (key, text) => createHmac(digest, key).update(text).digest();
  const hash = (bytes) => createHash(digest).update(bytes).digest();
  const salted = pbkdf2Sync(password, "salt", 4096, hash("").length, digest);
  let exchange = "";
  const login = {
    passed: false,
    step(message) {
      if (mechanism === "PLAIN") {
        login.passed = message === `\0${username}\0${password}`;
        return login.passed && "";
      }
      if (!exchange) {
        const challenge = `r=${message.split(",r=")[1]}server,s=${btoa("salt")},i=4096`;
        exchange = `${message.slice(3)},${challenge}`;
        return message.includes(`n=${username},`) && challenge;
      }
      const [withoutProof, proof] = message.split(",p=");
      const signed = `${exchange},${withoutProof}`;
      const clientKey = hmac(salted, "Client Key");
      const signature = hmac(hash(clientKey), signed);
      login.passed = proof === clientKey.map((byte, at) => byte ^ signature[at]).toString("base64");
      return login.passed && `v=${hmac(hmac(salted, "Server Key"), signed).toString("base64")}`;
    },
  };
  return login;
}
