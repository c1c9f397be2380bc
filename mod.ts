export type { Session } from "./src/sessions/session.ts";
