const FORMATTING = /<\/?(?:p|div|span|b|i|u|em|strong|br|hr|a|ul|ol|li|h[1-6]|blockquote)(?: [^<>]{0,300})?\/?>/gi;
const ENDS_LINE = /^<(?:br|\/(?:p|div|li|h\d))/i;

/**
 * The words of a line that opens with HTML and has only tags that format text, as in a reply that was saved from a web
 * page. Such a line is no more code than one in Markdown is. Any other line gives nothing.
 */
export function wordsInMarkup(line: string): string | undefined {
  if (!/^\s*<\/?[a-z]/i.test(line)) return undefined;
  const words = line.replace(FORMATTING, (tag) => (ENDS_LINE.test(tag) ? "\n" : ""));
  return /<[/!?a-z]/i.test(words) ? undefined : words.trim();
}
