import { z } from "zod";

export const checkSection = z.object({}).partial();
