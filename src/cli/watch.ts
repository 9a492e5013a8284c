import { setFlagsFromString } from "node:v8";
import type { Progress } from "../engine/drive.ts";
import type { RunOptions } from "../engine/run.ts";
import { note } from "./print.ts";

/** In a log, a line this often takes the place of a moving bar. */
const LOG_EVERY_MS = 10_000;

function timeLeft(seconds: number): string {
  if (!Number.isFinite(seconds)) return "?";
  return seconds < 90
    ? `${Math.ceil(seconds)} s`
    : seconds < 5400
      ? `${Math.round(seconds / 60)} min`
      : `${(seconds / 3600).toFixed(1)} h`;
}

/** Runs work with a progress bar. The first Ctrl-C stops it cleanly, and a second at once. */
export async function watched<T>(work: (options: Omit<RunOptions, "out">) => Promise<T>): Promise<T> {
  // By default V8 lets the heap grow to four times what is live before it collects, which a long run always reaches.
  setFlagsFromString("--heap-growing-percent=35");
  const { SingleBar } = await import("cli-progress");
  const bar = new SingleBar({
    format: "{bar} {value}/{total} jobs, {rate} a second, {left} left",
    barsize: 24,
    fps: 5,
    linewrap: true,
    clearOnComplete: true,
    noTTYOutput: true,
    notTTYSchedule: LOG_EVERY_MS,
  });
  const stop = new AbortController();
  let latest: Progress | undefined;
  let began = 0;
  let timer: NodeJS.Timeout | undefined;

  function draw(): void {
    if (!latest) return;
    const { done, total } = latest;
    const rate = (done * 1000) / (performance.now() - began);
    const shown = { rate: rate.toFixed(rate < 10 ? 2 : 0), left: timeLeft((total - done) / rate) };
    if (!bar.isActive) bar.start(total, done, shown);
    bar.setTotal(total);
    bar.update(done, shown);
  }

  function interrupt(): void {
    // Before the first job there is nothing to finish.
    if (stop.signal.aborted || !latest) process.exit(1);
    note("\nStopping. The same command resumes the run.");
    stop.abort();
  }

  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  try {
    return await work({
      signal: stop.signal,
      onNote: note,
      onProgress(progress) {
        if (!latest) [began, timer] = [performance.now(), setInterval(draw, process.stderr.isTTY ? 200 : 2000)];
        latest = progress;
      },
    });
  } finally {
    clearInterval(timer);
    if (bar.isActive) draw();
    bar.stop();
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
  }
}
