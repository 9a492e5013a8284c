import { setMaxListeners } from "node:events";
import { Client, type Dispatcher, EnvHttpProxyAgent, Pool, util } from "undici";

/** Far above any reply; it ends a body that never would. */
const MOST_BODY_BYTES = 16 * 1024 * 1024;

export interface HttpResponse {
  status: number;
  /** By its name in lower case. */
  header(name: string): string | undefined;
  body: string;
}

export interface HttpClient {
  /** Rejects on a reset, a time-out, half a body or an endless one. Redirects are not followed. */
  send(method: "GET" | "POST", path: string, body: string | null, signal: AbortSignal): Promise<HttpResponse>;
  close(): Promise<void>;
}

export function isLoopback(hostname: string): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}

/** Reasoning models think for longer than undici's own time-outs allow. */
const NO_TIME_OUTS = { headersTimeout: 0, bodyTimeout: 0 };

/** For many calls at once. The environment's proxy is used, though never for loopback. */
export function poolFor(url: URL): Dispatcher {
  return isLoopback(url.hostname) ? new Pool(url.origin, NO_TIME_OUTS) : new EnvHttpProxyAgent(NO_TIME_OUTS);
}

/** The same for one call at a time. */
function connectionTo(url: URL): Dispatcher {
  return isLoopback(url.hostname)
    ? new Client(url.origin, NO_TIME_OUTS)
    : new EnvHttpProxyAgent({ ...NO_TIME_OUTS, connections: 1 });
}

/** A connection that carries one call after another. */
interface Line {
  connection: Dispatcher;
  call?: { signal: AbortSignal; deadline: number; fail(error: Error): void };
}

/**
 * Uses undici's lowest layer, since a stream, a signal and a timer for each call would double its cost. undici's Pool
 * frees a connection only on the next turn of the event loop, and so would open two for each call in flight.
 */
export function httpClient(baseUrl: string, headers: Record<string, string>, timeoutMs: number): HttpClient {
  const url = new URL(baseUrl);
  const { origin } = url;
  const sent = Object.entries({ "content-type": "application/json", ...headers }).flat();
  const lines = new Set<Line>();
  const idle: Line[] = [];
  const watched = new WeakSet<AbortSignal>();

  function failWhere(isOver: (call: NonNullable<Line["call"]>) => boolean, why: string): void {
    for (const { call } of lines) if (call && isOver(call)) call.fail(new Error(why));
  }

  const sweep = setInterval(
    () => failWhere(({ deadline }) => deadline < performance.now(), `no reply within ${timeoutMs / 1000} s`),
    Math.min(1000, timeoutMs / 10),
  ).unref();

  function watch(signal: AbortSignal): void {
    watched.add(signal);
    setMaxListeners(0, signal);
    signal.addEventListener("abort", () => failWhere((call) => call.signal === signal, "stopped"));
  }

  function open(): Line {
    const line = { connection: connectionTo(url) };
    lines.add(line);
    return line;
  }

  function send(method: "GET" | "POST", path: string, body: string | null, signal: AbortSignal): Promise<HttpResponse> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      if (!watched.has(signal)) watch(signal);
      const line = idle.pop() ?? open();
      const chunks: Buffer[] = [];
      let [status, size] = [0, 0];
      let received: Buffer[] = [];
      let abort: ((error: Error) => void) | undefined;
      function fail(error: Error): void {
        if (!lines.delete(line)) return;
        reject(error);
        // Destroying an agent is not enough: it loses track of a socket that it had to open again.
        abort?.(error);
        line.connection.destroy(error, () => {});
      }
      line.call = { signal, deadline: performance.now() + timeoutMs, fail };
      // undici 7's older handler, which leaves the headers unparsed. Only faults and tool calls need any.
      const handler: Dispatcher.DispatchHandler = {
        onConnect(given): void {
          abort = given;
          if (!lines.has(line)) given(new Error("stopped"));
        },
        onHeaders(code, raw): boolean {
          status = code;
          received = raw;
          return true;
        },
        onData(chunk): boolean {
          size += chunk.length;
          if (size > MOST_BODY_BYTES) fail(new Error("the reply passed the limit of 16 MiB"));
          else chunks.push(chunk);
          return true;
        },
        onComplete(): void {
          if (!lines.has(line)) return;
          line.call = undefined;
          idle.push(line);
          const text = (chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks, size)).toString();
          resolve({ status, header: (name) => util.parseHeaders(received)[name]?.toString(), body: text });
        },
        onError: fail,
      };
      line.connection.dispatch({ origin, path, method, headers: sent, body }, handler);
    });
  }

  return {
    send,
    async close() {
      clearInterval(sweep);
      await Promise.all([...lines].map(({ connection }) => connection.destroy()));
    },
  };
}
