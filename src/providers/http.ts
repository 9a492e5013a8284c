import { setMaxListeners } from "node:events";
import { type Dispatcher, EnvHttpProxyAgent, Pool } from "undici";
import { memoised } from "../core/memo.ts";

/** Far above any reply; it ends a body that never would. */
const MOST_BODY_BYTES = 16 * 1024 * 1024;

export interface HttpResponse {
  status: number;
  headers: Record<string, string | string[] | undefined>;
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

/** undici's own time-outs are lifted, since reasoning models think for longer than they allow. */
export function dispatcherFor(url: URL): Dispatcher {
  const options = { headersTimeout: 0, bodyTimeout: 0 };
  return isLoopback(url.hostname) ? new Pool(url.origin, options) : new EnvHttpProxyAgent(options);
}

/**
 * Holds things that come and go. A Set would link each table that it outgrows to the next, which carries every call
 * that was ever in it, with its reply, into V8's old generation.
 */
function slots<T>(): { held: (T | undefined)[]; hold(thing: T): number; free(slot: number): void } {
  const held: (T | undefined)[] = [];
  const vacant: number[] = [];
  return {
    held,
    hold(thing) {
      const slot = vacant.pop() ?? held.length;
      held[slot] = thing;
      return slot;
    },
    free(slot) {
      held[slot] = undefined;
      vacant.push(slot);
    },
  };
}

/** Uses undici's lowest layer: a stream and a signal for each call would double the cost of a call. */
export function httpClient(baseUrl: string, headers: Record<string, string>, timeoutMs: number): HttpClient {
  const url = new URL(baseUrl);
  const { origin } = url;
  const dispatcher = dispatcherFor(url);
  const sent = { "content-type": "application/json", ...headers };
  const callsUnder = memoised((signal: AbortSignal) => {
    const calls = slots<(error: Error) => void>();
    setMaxListeners(0, signal);
    signal.addEventListener("abort", () => {
      for (const fail of calls.held) fail?.(new Error("stopped"));
    });
    return calls;
  });

  function send(method: "GET" | "POST", path: string, body: string | null, signal: AbortSignal): Promise<HttpResponse> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const calls = callsUnder(signal);
      const slot = calls.hold(fail);
      const chunks: Buffer[] = [];
      const response: HttpResponse = { status: 0, headers: {}, body: "" };
      let size = 0;
      let controller: Dispatcher.DispatchController | undefined;
      const timer = setTimeout(() => fail(new Error(`no reply within ${timeoutMs / 1000} s`)), timeoutMs);
      function end(): boolean {
        if (calls.held[slot] !== fail) return false;
        calls.free(slot);
        clearTimeout(timer);
        return true;
      }
      function fail(error: Error): void {
        if (!end()) return;
        reject(error);
        controller?.abort(error);
      }
      dispatcher.dispatch(
        { origin, path, method, headers: sent, body },
        {
          onRequestStart(started): void {
            controller = started;
            if (calls.held[slot] !== fail) started.abort(new Error("stopped"));
          },
          onResponseStart(_, status, received): void {
            response.status = status;
            response.headers = received;
          },
          onResponseData(_, chunk): void {
            size += chunk.length;
            if (size > MOST_BODY_BYTES) fail(new Error("the reply passed the limit of 16 MiB"));
            else chunks.push(chunk);
          },
          onResponseEnd(): void {
            end();
            response.body = String(chunks.length === 1 ? chunks[0] : Buffer.concat(chunks, size));
            resolve(response);
          },
          onResponseError: (_, error): void => fail(error),
        },
      );
    });
  }

  return { send, close: () => dispatcher.destroy() };
}
