import type { Environment } from "./environment.ts";
import type { Settings } from "./settings/settings.ts";

/** The first argument of every use case. */
export interface Context {
  readonly environment: Environment;
  readonly settings: Settings;
}
