import { dotnet } from "./dotnet.ts";
import { elixir } from "./elixir.ts";
import { go } from "./go.ts";
import { javascript } from "./javascript.ts";
import { jvm } from "./jvm.ts";
import { minor } from "./minor.ts";
import { native } from "./native.ts";
import { php } from "./php.ts";
import { python } from "./python.ts";
import { ruby } from "./ruby.ts";
import type { RunnerFamily } from "./runner.ts";
import { rust } from "./rust.ts";
import { swift } from "./swift.ts";

export const FAMILIES: readonly RunnerFamily[] = [
  javascript,
  python,
  go,
  rust,
  jvm,
  dotnet,
  ruby,
  php,
  swift,
  elixir,
  native,
  minor,
];
