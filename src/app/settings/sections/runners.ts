import { z } from "zod";

export const runnersSection = z.array(z.unknown());
