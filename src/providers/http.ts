import type { IncomingHttpHeaders } from "node:http";
import { type Dispatcher, EnvHttpProxyAgent, Pool } from "undici";

export interface HttpResponse {
  status: number;
  /** By its name in lower case. */
  header(name: string): string | undefined;
  body: string;
}

export interface HttpClient {
  /** Rejects on a reset, a time-out, half a body or an endless one. Redirects are not followed. */
  send(
    method: "GET" | "POST",
    path: string,
    body: string | null,
    signal: AbortSignal,
    more?: Record<string, string>,
  ): Promise<HttpResponse>;
  close(): Promise<void>;
}

/** Far above any reply; it ends a body that never would. */
const MAX_BODY_BYTES = 16 * 1024 * 1024;

/** The environment's proxy is used, though never for loopback. */
export function poolFor(url: URL, maxResponseSize?: number): Dispatcher {
  // Reasoning models think for longer than undici's own time-outs allow.
  const options = { headersTimeout: 0, bodyTimeout: 0, maxResponseSize };
  const isLoopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname);
  return isLoopback ? new Pool(url.origin, options) : new EnvHttpProxyAgent(options);
}

/** Drops a byte order mark, as `fetch` does. */
const UTF8 = new TextDecoder();

/** One call, through `dispatch`: `request` would make a stream and an abort signal, which cost as much as the call. */
function exchange(
  pool: Dispatcher,
  request: Dispatcher.DispatchOptions,
  timeoutMs: number,
  stop: AbortSignal,
): Promise<HttpResponse> {
  return new Promise((resolve, reject) => {
    stop.throwIfAborted();
    const chunks: Buffer[] = [];
    let status = 0;
    let headers: IncomingHttpHeaders = {};
    let call: Dispatcher.DispatchController | undefined;
    let failure: Error | undefined;
    const onStop = (): void => fail(new Error("stopped"));
    const timer = setTimeout(() => fail(new Error(`no reply within ${timeoutMs / 1000} s`)), timeoutMs);
    stop.addEventListener("abort", onStop);

    function cleanUp(): void {
      clearTimeout(timer);
      stop.removeEventListener("abort", onStop);
    }

    function fail(error: Error): void {
      failure = error;
      cleanUp();
      reject(error);
      call?.abort(error);
    }

    pool.dispatch(request, {
      onRequestStart(controller) {
        call = controller;
        // A call that was given up while it waited for a connection must not be sent.
        if (failure) call.abort(failure);
      },
      onResponseStart(_controller, givenStatus, givenHeaders) {
        status = givenStatus;
        headers = givenHeaders;
      },
      onResponseData(_controller, chunk) {
        chunks.push(chunk);
      },
      onResponseEnd() {
        cleanUp();
        resolve({ status, header: (name) => headers[name]?.toString(), body: UTF8.decode(Buffer.concat(chunks)) });
      },
      onResponseError(_controller, error) {
        cleanUp();
        reject(error);
      },
    });
  });
}

export function httpClient(url: URL, given: Record<string, string>, timeoutMs: number): HttpClient {
  const pool = poolFor(url, MAX_BODY_BYTES);
  const { origin } = url;
  const usual = { "content-type": "application/json", ...given };
  return {
    send(method, path, body, stop, more) {
      const headers = more ? { ...more, ...usual } : usual;
      return exchange(pool, { origin, path, method, headers, body }, timeoutMs, stop);
    },
    close: () => pool.destroy(),
  };
}
