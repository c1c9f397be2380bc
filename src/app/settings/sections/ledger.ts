import { z } from "zod";

export const ledgerSection = z.object({}).partial();
