# Copy to .github/workflows/generated.yaml.
name: Generated files
on: [push, pull_request]
permissions:
  contents: read
jobs:
  drift:
    runs-on: ubuntu-latest
    env:
      # Your copy of crdwright, and the commit or tag that the team has installed.
      CRDWRIGHT_REPOSITORY: https://git.example.com/crdwright.git
      CRDWRIGHT_VERSION: COMMIT
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: "1.26"
      - name: Install gen
        run: |
          git clone --quiet "$CRDWRIGHT_REPOSITORY" "$RUNNER_TEMP/crdwright"
          git -C "$RUNNER_TEMP/crdwright" checkout --quiet "$CRDWRIGHT_VERSION"
          make -C "$RUNNER_TEMP/crdwright" install GOBIN="$RUNNER_TEMP/bin"
      - name: Check the generated files
        run: |
          "$RUNNER_TEMP/bin/gen" --check crd object validation expansion \
            paths=./api/... output:crd:dir=config/crd/bases
