import { z } from "zod";

export const probesSection = z.object({}).partial();
