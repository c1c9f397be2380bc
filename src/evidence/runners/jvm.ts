import type { RunnerFamily } from "./runner.ts";

const MAVEN = {
  command: "mvn|mvnw",
  tools: ["surefire", "maven"],
  filters: "-Dtest -Dit.test -pl --projects",
  values: "-f -P -T -s",
  operandsAreGoals: true,
} as const;
const GRADLE = {
  command: "gradle|gradlew",
  tools: ["gradle test", "gradle"],
  filters: "--tests",
  values: "-x -p --console",
  operandsAreGoals: true,
} as const;

export const jvm: RunnerFamily = {
  runners: [
    {
      ...MAVEN,
      kind: "test",
      only: /^(?:test|verify|integration-test)$/,
      otherwise: [/^-D(?:skipTests|maven\.test\.skip)/, "build"],
    },
    { ...MAVEN, kind: "build", only: /^(?:compile|test-compile|package|install)$/, isQuiet: true },
    { ...MAVEN, kind: "lint", only: /^\w+:check$/, isQuiet: true },
    {
      ...GRADLE,
      kind: "build",
      only: /(?:^|:)(?:build|assemble\w*|compile\w*|classes|jar|bootJar)$/,
      isQuiet: true,
    },
    { ...GRADLE, kind: "test", only: /(?:^|:)(?:test\w*|\w+Test|check)$/ },
    {
      ...GRADLE,
      kind: "lint",
      only: /(?:^|:)(?:lint\w*|detekt|ktlintCheck|spotlessCheck|checkstyle\w+)$/,
      isQuiet: true,
    },
    { command: "sbt", kind: "test", only: /\btest(?:Only|Quick)?\b/, operandsFilter: true },
    { command: "sbt", kind: "build", only: /\bcompile$/, operandsAreGoals: true },
    {
      command: "javac|kotlinc",
      kind: "build",
      isQuiet: true,
      values: "-d -cp -classpath",
      tools: ["diagnostics"],
      only: /\.(?:java|kt)$/,
    },
  ],
  readers: [
    {
      tool: "surefire",
      kind: "test",
      failed: /^(?:\[\w+\] )?Tests run: \d+, +Failures: (?:[1-9]|0, Errors: [1-9]).*/,
      passed:
        /^(?:\[\w+\] )?Tests run: [1-9]\d*, Failures: 0, Errors: 0, Skipped: \d+$|^OK \([1-9]\d* tests?\)$/,
      empty:
        /^(?:\[\w+\] )?(?:No tests to run\.|Tests are skipped\.|Tests run: 0, .*)|^\[INFO\] --- \S*surefire\S* .*(?=\n\[INFO\] -{20})/,
      names: /^\[ERROR\] {2,}(\w+\.\w+)/,
      isPerPart: true,
    },
    {
      tool: "maven",
      kind: "build",
      failed:
        /^\[INFO\] BUILD FAILURE|^\[ERROR\] (?:COMPILATION ERROR|Failed to execute goal|To see the full stack trace|\[Help 1\]).*/,
      passed: /^\[INFO\] BUILD SUCCESS/,
      error:
        /^\[ERROR\] .*(?:there is no POM in this directory|Could not resolve dependencies|Unknown lifecycle phase|dependencies could not be resolved).*/,
    },
    {
      tool: "gradle test",
      kind: "test",
      failed: /^\d+ tests? completed, [1-9]\d* failed.*|^BUILD FAILED in .*/,
      passed: /(?<!:test NO-SOURCE\n{1,3})^BUILD SUCCESSFUL in .*/,
      empty: /^> Task \S*:test NO-SOURCE/,
      error: /^> No tests found for given includes.*/,
      names: /^(\S+ > .+) FAILED$/,
    },
    {
      tool: "gradle",
      kind: "build",
      failed: /^BUILD FAILED in .*|^FAILURE: Build failed.*/,
      passed: /^BUILD SUCCESSFUL in .*/,
      error:
        /^Task '\S+' not found in .*|^ERROR: JAVA_HOME is .*|^Directory .* does not contain a Gradle build.*/,
    },
    {
      tool: "sbt",
      kind: "test",
      failed: /^.*(?:\*\*\* \d+ TESTS? FAILED|TestsFailedException|\) Compilation failed).*/,
      passed: /^(?:\[success\] )?Total time: \d+ s.*completed.*/,
      empty: /^(?:\[info\] )?No tests (?:to run|were executed).*/,
    },
  ],
};
