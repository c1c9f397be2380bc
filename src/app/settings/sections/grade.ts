import { z } from "zod";

export const gradeSection = z.object({}).partial();
