# Releases the default branch under the version in src/pr_steward/__init__.py. A tag is made once and never moves.
name: Release

on:
  workflow_dispatch:

permissions: {}

concurrency:
  group: release

jobs:
  check:
    if: github.ref_name == github.event.repository.default_branch
    uses: ./.github/workflows/ci.yml # zizmor: ignore[self-repository] actionlint knows only this form
    permissions:
      contents: read

  release:
    needs: check
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write # the tag and the release
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - name: Build the wheel and the source distribution
        run: pipx run uv==0.13.15 build
      - name: Tag and publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: scripts/release
