/** A key without its letter case and word style, so that `min-score`, `min_score` and `minScore` are one. */
export function foldKey(key: string): string {
  return key.toLowerCase().replace(/[-_ ]/g, "");
}
