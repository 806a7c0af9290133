// One session on a Spark Connect server. No call is retried, since a write must not happen twice.
import { randomUUID } from "node:crypto";
import { Client, connectivityState, credentials, Metadata, type ServiceError, status } from "@grpc/grpc-js";
import { SparquetError } from "@sparquet/engine";
import { withoutSecrets } from "../document/secrets.ts";
import type { Address } from "./address.ts";
import { decode, type EncodedRelation, encode } from "./protocol.ts";
import type { WireType } from "./types.ts";

export type WirePlan = { readonly root: EncodedRelation } | { readonly command: object };

interface Responses {
  ExecutePlan: {
    batch?: { data: Uint8Array };
    schema?: WireType;
    checkpoint?: { relation: { id: string } };
  };
  AnalyzePlan: { schema: { type: WireType }; explain: { text: string } };
  Config: object;
  Interrupt: object;
  ReleaseSession: object;
}

interface CallOptions {
  readonly signal?: AbortSignal;
  readonly deadline?: number;
}

const CONNECT_MILLISECONDS = 10_000;
const CLEAN_UP_MILLISECONDS = 5_000;
/** A gRPC server hangs up on a client that pings more often than every five minutes. */
const PING_MILLISECONDS = 310_000;
const INTERRUPT_BY_OPERATION = 3;

/** For a call that only tidies up, and so may not hold up the exit. */
export function briefly(): CallOptions {
  return { deadline: Date.now() + CLEAN_UP_MILLISECONDS };
}

export class ConnectClient {
  private readonly channel: Client;
  private readonly headers = new Metadata();
  private readonly session: string;
  /** Sent back with each call, so that a server that has restarted, and lost our configs, refuses it. */
  private serverSession?: string;
  /** Set once the session cannot be used again. */
  isLost = false;

  constructor(private readonly address: Address) {
    const { server, usesTls, isLoopback, token, headers, sessionId } = address;
    this.session = sessionId ?? randomUUID();
    for (const [name, value] of headers) this.headers.set(name, value);
    if (token) this.headers.set("authorization", `Bearer ${token}`);
    this.channel = new Client(`dns:${server}`, usesTls ? credentials.createSsl() : credentials.createInsecure(), {
      "grpc.max_receive_message_length": -1,
      "grpc.enable_retries": 0,
      "grpc.enable_http_proxy": Number(!isLoopback),
      "grpc.service_config_disable_resolution": 1,
      "grpc.use_local_subchannel_pool": 1,
      "grpc.keepalive_time_ms": PING_MILLISECONDS,
    });
  }

  /** Waits until the connection is made or refused. A refusal is left to the first call, which learns its reason. */
  async connect(signal?: AbortSignal): Promise<void> {
    const channel = this.channel.getChannel();
    const deadline = Date.now() + CONNECT_MILLISECONDS;
    for (;;) {
      signal?.throwIfAborted();
      const state = channel.getConnectivityState(true);
      if (state === connectivityState.READY || state === connectivityState.TRANSIENT_FAILURE) return;
      if (Date.now() > deadline) throw this.unavailable(`no answer in ${CONNECT_MILLISECONDS / 1000} seconds`);
      await new Promise((changed) => channel.watchConnectivityState(state, Date.now() + 100, changed));
    }
  }

  async execute(plan: WirePlan, options: CallOptions): Promise<Responses["ExecutePlan"][]> {
    const operation = randomUUID();
    try {
      return await this.call("ExecutePlan", { plan, operation }, options);
    } catch (error) {
      // Hanging up does not stop the job.
      if (options.signal?.aborted)
        await this.call("Interrupt", { scope: INTERRUPT_BY_OPERATION, operation }, briefly()).catch(() => {});
      throw error;
    }
  }

  /** Gives all the responses. A unary call is a stream of one. */
  async call<Method extends keyof Responses>(
    method: Method,
    fields: object,
    { signal, deadline = Number.POSITIVE_INFINITY }: CallOptions,
  ): Promise<Responses[Method][]> {
    signal?.throwIfAborted();
    const { session, serverSession, address } = this;
    const { userId = process.env.USER ?? "", userAgent = "sparquet-local" } = address;
    const stream = this.channel.makeServerStreamRequest(
      `/spark.connect.SparkConnectService/${method}`,
      (request: object) => Buffer.from(encode(`${method}Request`, request)),
      (bytes) => decode<Responses[Method] & { serverSession?: string }>(`${method}Response`, bytes),
      { ...fields, session, serverSession, user: { id: userId }, client: userAgent },
      this.headers.clone(),
      { deadline },
    );
    const cancel = (): void => stream.cancel();
    signal?.addEventListener("abort", cancel);
    try {
      const responses = await stream.toArray();
      this.serverSession ||= responses[0]?.serverSession || undefined;
      return responses;
    } catch (error) {
      signal?.throwIfAborted();
      throw this.failureOf(error as ServiceError);
    } finally {
      signal?.removeEventListener("abort", cancel);
    }
  }

  /** A session that the connection string names belongs to someone else, and stays. */
  async close(): Promise<void> {
    if (this.serverSession && !this.isLost && !this.address.sessionId)
      await this.call("ReleaseSession", {}, briefly()).catch(() => {});
    this.channel.close();
  }

  private failureOf({ code, details, message }: ServiceError): SparquetError {
    const { server, token } = this.address;
    const text = withoutSecrets(details ?? message, token ? [token] : []);
    if (code === status.UNAUTHENTICATED || code === status.PERMISSION_DENIED) {
      const refusal = `The Spark Connect server at ${server} refused us: ${text}`;
      return new SparquetError({ errorClass: "REMOTE_REFUSED", message: refusal, hint: "Check the token." });
    }
    const isSparks = code === status.INTERNAL || code === status.UNKNOWN;
    if (!isSparks || /^Received RST_STREAM/.test(text))
      return this.unavailable(text.replace(/\.? Resolution note.*/s, ""));
    // What follows Spark's sentence is the plan or a stack trace.
    const [, errorClass = "REMOTE_ERROR", sentence = text] =
      /\[([A-Z][A-Z\d_.]{3,})\] (.*?)(?:\s+SQLSTATE: |\n\tat |$)/s.exec(text) ?? [];
    this.isLost ||= errorClass.startsWith("INVALID_HANDLE.SESSION");
    return new SparquetError({ errorClass, message: sentence });
  }

  private unavailable(reason: string): SparquetError {
    this.isLost = true;
    const server = `Spark Connect server at ${this.address.server}`;
    return new SparquetError({
      errorClass: "REMOTE_UNAVAILABLE",
      message: this.serverSession ? `The ${server} was lost: ${reason}` : `No ${server} can be reached: ${reason}`,
      hint: this.serverSession
        ? "A write that was under way may or may not have happened."
        : "Check that it runs, and the port and use_ssl of its address.",
    });
  }
}
