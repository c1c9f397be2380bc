/** Text as one word of a command to paste into a POSIX shell or fish. */
export function pastedWord(text: string): string {
  // fish reads a backslash between single quotes, so that goes outside them too.
  return /^[\w/.:-]+$/.test(text) ? text : `'${text.replace(/['\\]/g, "'\\$&'")}'`;
}
