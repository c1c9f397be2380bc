export type Encoding = "utf-8" | "utf-16le" | "utf-16be";

/** The encoding that a file's first bytes show: by its byte order mark, else by where its zero bytes fall. */
export function detectEncoding(head: Uint8Array): Encoding {
  if (head[0] === 0xff && head[1] === 0xfe) return "utf-16le";
  if (head[0] === 0xfe && head[1] === 0xff) return "utf-16be";
  if (head.length >= 4 && head[0] !== 0 && head[1] === 0 && head[2] !== 0 && head[3] === 0) return "utf-16le";
  if (head.length >= 4 && head[0] === 0 && head[1] !== 0 && head[2] === 0 && head[3] !== 0) return "utf-16be";
  return "utf-8";
}

/** A whole file as text with LF line ends, however it was saved: UTF-8, UTF-16 or Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  const text = decodeCharacters(bytes);
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

function decodeCharacters(bytes: Uint8Array): string {
  const encoding = detectEncoding(bytes);
  const text = new TextDecoder(encoding).decode(bytes);
  // One damaged byte among sound multi-byte characters is still UTF-8.
  const isLegacy = encoding === "utf-8" && text.includes("\ufffd") && !/[\u0080-\ufffc]/.test(text);
  return isLegacy ? new TextDecoder("windows-1252").decode(bytes) : text;
}
