/** Where a command's words go. Tests pass their own. */
export interface Terminal {
  /** Results. */
  out(text: string): void;
  /** Everything else. */
  err(text: string): void;
  readonly outIsTerminal: boolean;
  readonly errIsTerminal: boolean;
  size(): { readonly columns: number; readonly rows: number };
  /** Shows text through a pager. False where none could be started. */
  page(text: string): Promise<boolean>;
}
