# For a tag such as v1.2.0: builds the packages and the workbench, attaches them to a release, and
# publishes the workbench on GitHub Pages. In the repository's settings, set the source of Pages to
# GitHub Actions, and let tags deploy to the github-pages environment.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      # Without git, checkout would fetch an archive, and scripts/release clones the commit.
      - name: Install git
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates git
          git config --global --add safe.directory '*'
          # The image leaves out documentation, which has the examples that the packages are tried with.
          rm --force /etc/dpkg/dpkg.cfg.d/docker

      - uses: actions/checkout@v7
        with:
          fetch-depth: 0

      - name: Build and try the packages and the page
        run: scripts/release

      - uses: actions/upload-artifact@v7
        with:
          name: packages
          path: build-release/packages

      - name: Make the page a site
        run: install -D --mode 644 build-release/packages/workbench.html site/index.html

      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: packages
          path: packages

      - name: Attach them to a release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes packages/*

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
