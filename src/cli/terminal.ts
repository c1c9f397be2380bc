/** Where a command's words go. Tests pass their own. */
export interface Terminal {
  /** Results. */
  out(text: string): void;
  /** Everything else. */
  err(text: string): void;
  readonly outIsTerminal: boolean;
  readonly errIsTerminal: boolean;
  /** Whether a file or a pipe with something in it is on standard input. */
  hasPipedInput?(): Promise<boolean>;
  size(): { readonly columns: number; readonly rows: number };
  /** Shows text through a pager. False where none could be started. */
  page(text: string): Promise<boolean>;
}
