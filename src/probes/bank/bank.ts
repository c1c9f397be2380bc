import { type Question, questionsOf } from "../question.ts";
import { apiDesign } from "./api_design.ts";
import { architecture } from "./architecture.ts";
import { backend } from "./backend.ts";
import { cloud } from "./cloud.ts";
import { dataScience } from "./data_science.ts";
import { databases } from "./databases.ts";
import { devops } from "./devops.ts";
import { distributedSystems } from "./distributed_systems.ts";
import { financial } from "./financial.ts";
import { frontend } from "./frontend.ts";
import { general } from "./general.ts";
import { legal } from "./legal.ts";
import { medical } from "./medical.ts";
import { mlAi } from "./ml_ai.ts";
import { mobile } from "./mobile.ts";
import { observability } from "./observability.ts";
import { security } from "./security.ts";
import { testing } from "./testing.ts";
import { writing } from "./writing.ts";

/** The questions that ship with muster. */
export const BANK: readonly Question[] = [
  backend,
  frontend,
  databases,
  devops,
  security,
  distributedSystems,
  mobile,
  mlAi,
  testing,
  architecture,
  dataScience,
  cloud,
  observability,
  apiDesign,
  legal,
  medical,
  financial,
  writing,
  general,
].flatMap(questionsOf);
