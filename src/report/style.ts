type Paint = (text: string) => string;

/** How a terminal report is dressed. Paint only text that has been through `plainText` or `oneLine`. */
export interface Style {
  /** Columns to fit within. */
  readonly width: number;
  readonly bold: Paint;
  readonly dim: Paint;
  readonly good: Paint;
  readonly warn: Paint;
  readonly bad: Paint;
  readonly accent: Paint;
}

export function createStyle(options: { readonly colour: boolean; readonly width: number }): Style {
  const paint = (on: number, off: number): Paint => (text) =>
    options.colour && text !== "" ? `\x1b[${on}m${text}\x1b[${off}m` : text;
  return {
    width: options.width,
    bold: paint(1, 22),
    dim: paint(2, 22),
    good: paint(32, 39),
    warn: paint(33, 39),
    bad: paint(31, 39),
    accent: paint(36, 39),
  };
}
