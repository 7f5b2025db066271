# Publishes dist/ once the repository's Pages source is set to "GitHub Actions".
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 26
      - uses: actions/cache@v6
        with:
          path: ~/.cache/eigenlens
          key: tools-${{ hashFiles('Makefile', 'Cargo.toml') }}
      - run: rustup update stable
      - run: make build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist
      - id: deploy
        uses: actions/deploy-pages@v5
