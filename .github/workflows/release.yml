# A tag such as v0.2.0 makes a draft release with the packages for all three systems.
name: Release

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
          # The older the system that builds it, the more that can run it.
          - { system: linux, runner: ubuntu-22.04 }
          - { system: windows, runner: ubuntu-24.04 }
          - { system: macos, runner: macos-15 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.95.0
      - if: matrix.system == 'macos'
        run: brew install pandoc
      - run: scripts/package ${{ matrix.system }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/*
          if-no-files-found: error

  # Each package plays one game on its own system. The saves must agree, or letters between systems would not.
  play:
    needs: package
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: linux, runner: ubuntu-22.04, unpack: tar -xf ./*.tar.gz, program: hexreel }
          - { system: windows, runner: windows-2022, unpack: 7z x ./*.zip, program: commands/hexreel.exe }
          - { system: macos, runner: macos-15, unpack: unzip -q ./*.zip, program: Hexreel.app/Contents/MacOS/hexreel }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: ${{ matrix.system }}
      - if: matrix.system == 'linux'
        run: sudo apt-get update -q && sudo apt-get install -qy libasound2
      - run: ${{ matrix.unpack }} && mv hexreel-*/ game
      - run: game/${{ matrix.program }} sim carentan --players normal,normal --seed 1 -o ${{ matrix.system }}.save
      - uses: actions/upload-artifact@v4
        with:
          name: game-${{ matrix.system }}
          path: ${{ matrix.system }}.save

  publish:
    needs: play
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: cmp linux.save windows.save && cmp linux.save macos.save
      - if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" --draft --title "Hexreel $GITHUB_REF_NAME" ./*.zip ./*.tar.gz ./*.deb
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
