import { parseObject } from "../core/json.ts";
import { isReply, type Transcript } from "../core/transcript.ts";
import type { Unscored } from "../core/verdict.ts";
import { defines } from "../reader/definitions.ts";
import { readReply } from "../reader/index.ts";
import { nearestCode, type Solution, solutionsIn, type Wanted } from "../reader/solutions.ts";
import { lastReply, whyNoAnswer } from "./final-answer.ts";

/** What the model showed and what it ran, the latest first. Each is all the solutions of one message or one run. */
function* offers({ entries }: Transcript, wanted: Wanted): Generator<Solution[]> {
  for (const reply of entries.filter(isReply).toReversed()) {
    for (const call of reply.toolCalls?.toReversed() ?? []) {
      const code = parseObject(call.arguments)?.code;
      if (typeof code === "string" && defines(code, wanted.name)) yield [{ code, complete: true, closed: true }];
    }
    yield solutionsIn(readReply(reply.text).parts, wanted);
  }
}

/**
 * The code that an attempt offers for one function. An agent that ends without showing its solution is taken to mean
 * the last that it ran. `otherwise` reads a final answer that never defines the function.
 */
export function functionAnswers(
  transcript: Transcript,
  wanted: Wanted,
  otherwise?: (answer: string) => Solution,
): string[] | Unscored {
  const { answer, parts } = lastReply(transcript);
  const last = solutionsIn(parts, wanted);
  const isCut = transcript.status === "truncated";
  let solutions = last;
  if (!isCut && !last.some(({ complete }) => complete)) {
    solutions = [...offers(transcript, wanted)].find((found) => found.some(({ complete }) => complete)) ?? last;
  }
  if (solutions.length === 0) {
    const lack = answer === "" && transcript.solution !== undefined ? undefined : whyNoAnswer(answer, transcript);
    if (lack) return lack;
    const code = nearestCode(parts, wanted.language) || (transcript.solution ?? "");
    solutions = [otherwise?.(answer) ?? { code, complete: false, closed: false }];
  }
  if (isCut && !solutions.every(({ complete, closed }) => complete && closed)) {
    return { kind: "unscored", cause: "truncated", reason: "the token limit came before the code was finished" };
  }
  return solutions.map(({ code }) => code);
}
