name: Release
on:
  push:
    tags: ["v[0-9]*"]
permissions:
  contents: read
env:
  MUSTER_REPOSITORY: ${{ github.server_url }}/${{ github.repository }}
jobs:
  test:
    uses: ./.github/workflows/ci.yml

  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: denoland/setup-deno@v2
        with:
          deno-version: 2.9.6
      - name: Check that the tag is the version in deno.json
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version deno.json)"
      - run: deno task release
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: dist/release
          if-no-files-found: error

  run:
    needs: build
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, archive: muster-x86_64-unknown-linux-gnu.tar.gz }
          - { os: ubuntu-24.04-arm, archive: muster-aarch64-unknown-linux-gnu.tar.gz }
          - { os: macos-15-intel, archive: muster-x86_64-apple-darwin.tar.gz }
          - { os: macos-latest, archive: muster-aarch64-apple-darwin.tar.gz }
          - { os: windows-latest, archive: muster-x86_64-pc-windows-msvc.zip }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: release
          path: release
      - name: Run the binary on its own system
        shell: bash
        working-directory: release
        env:
          ARCHIVE: ${{ matrix.archive }}
        run: |
          if [[ $ARCHIVE == *.zip ]]; then unzip "$ARCHIVE"; else tar -xzf "$ARCHIVE"; fi
          bash ../scripts/smoke.sh "$PWD/muster"

  publish:
    needs: [test, run]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: release
          path: release
      - name: Publish the release
        env:
          GH_TOKEN: ${{ github.token }}
          IS_PRERELEASE: ${{ contains(github.ref_name, '-') }}
        run: >-
          gh release create "$GITHUB_REF_NAME" release/* --repo "$GITHUB_REPOSITORY"
          --verify-tag --generate-notes --prerelease="$IS_PRERELEASE"

  tap:
    needs: publish
    if: ${{ !contains(github.ref_name, '-') }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          repository: ${{ github.repository_owner }}/homebrew-tap
          token: ${{ secrets.HOMEBREW_TAP_TOKEN }}
          path: tap
      - uses: actions/download-artifact@v5
        with:
          name: release
          path: release
      - name: Update the formula
        working-directory: tap
        run: |
          install -D -m 644 ../release/muster.rb Formula/muster.rb
          git config user.name "github-actions[bot]"
          git config user.email "github-actions[bot]@users.noreply.github.com"
          git add Formula/muster.rb
          git diff --cached --quiet || git commit -m "muster $GITHUB_REF_NAME"
          git push
