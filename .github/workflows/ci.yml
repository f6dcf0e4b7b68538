# Runs all checks, and publishes the site of the main branch to GitHub Pages.
name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-latest
    # Ubuntu's Chromium is a snap, which the tests cannot drive.
    container: debian:12
    timeout-minutes: 120
    steps:
      - name: Install what the Makefile needs to start
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends ca-certificates git make python3
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: make test
      - run: make test-portable test-threads
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/docs

  publish:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
