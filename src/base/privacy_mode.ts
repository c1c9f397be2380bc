export const PRIVACY_MODES = ["full", "redacted", "hashes_only"] as const;

/** How much of a task's text is stored and shown. */
export type PrivacyMode = (typeof PRIVACY_MODES)[number];
