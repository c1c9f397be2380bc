import { archiveName, type Target } from "./targets.ts";

export interface Release {
  /** The repository's web address. */
  readonly repository: string;
  readonly version: string;
  readonly archives: readonly { readonly target: Target; readonly sha256: string }[];
}

/** The Homebrew formula that installs a release's prebuilt binaries. */
export function formula(release: Release): string {
  const platforms = (["macos", "linux"] as const).flatMap((os) => platformBlock(os, release));
  return `# Written by \`deno task release\`.
class Muster < Formula
  desc "Checks, grades and ranks AI coding agents from their definitions and logs"
  homepage "${release.repository}"
  version "${release.version}"
  license "MIT"

${platforms.join("\n\n")}

  def install
    bin.install "muster"
    generate_completions_from_executable(bin/"muster", "completions")
  end

  test do
    %w[first second].each do |name|
      (testpath/".claude/agents/#{name}.md").write <<~MARKDOWN
        ---
        name: #{name}
        description: Tunes slow PostgreSQL queries, indexes and schemas.
        ---
        You are the #{name} database expert. Read the query plan before you add an index.
      MARKDOWN
    end
    report = JSON.parse(shell_output("#{bin}/muster check --json #{testpath}"))
    assert_equal %w[first second], report["overlaps"].first["agents"]
  end
end
`;
}

function platformBlock(os: Target["os"], { repository, version, archives }: Release): string[] {
  const cpus = archives.filter(({ target }) => target.os === os).map(({ target, sha256 }) =>
    `    on_${target.cpu} do
      url "${repository}/releases/download/v${version}/${archiveName(target)}"
      sha256 "${sha256}"
    end`
  );
  return cpus.length === 0 ? [] : [`  on_${os} do\n${cpus.join("\n")}\n  end`];
}
