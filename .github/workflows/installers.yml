name: Installers

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-22.04, installer: deb/*.deb }
          - { system: macos-latest, installer: dmg/*.dmg }
          - { system: windows-latest, installer: nsis/*.exe }
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: scripts/package
        shell: bash
      - uses: actions/upload-artifact@v4
        with:
          name: almanac-${{ matrix.system }}
          path: target/release/bundle/${{ matrix.installer }}
          if-no-files-found: error
