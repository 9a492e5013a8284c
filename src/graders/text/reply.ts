import { type ReadReply, readReply } from "../../reader/index.ts";

let last: { text: string; reply: ReadReply } | undefined;

/** `readReply`, which keeps its last result. One grade looks at the same text several times in a row. */
export function readOnce(text: string): ReadReply {
  if (last?.text !== text) last = { text, reply: readReply(text) };
  return last.reply;
}
