import { z } from "zod";

export const domainsSection = z.array(z.unknown());
