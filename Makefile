BIN := $(CURDIR)/bin
GEN := $(BIN)/gen

MODULES := . examples testdata/realapis
TEST_TAGS := e2e,workflow
FUZZTIME ?= 1m
WALKS ?= 600
SEED ?= 2
BENCH ?= .
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
DIST = crdwright-$(VERSION)-$(shell go env GOOS)-$(shell go env GOARCH)
# A static binary without this machine's paths.
DIST_BUILD ?= CGO_ENABLED=0 go build -trimpath
GOLANGCI_LINT_VERSION := v2.15.0
GOLANGCI_LINT ?= $(BIN)/golangci-lint-$(GOLANGCI_LINT_VERSION)
LINT = $(GOLANGCI_LINT) run --config $(CURDIR)/.golangci.yml ./...

# in-modules runs a command in each module, and stops at the first failure.
in-modules = set -e; for module in $(MODULES); do echo "== $$module"; (cd $$module && $(1)); done

.PHONY: help
help: ## List the targets.
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "%-16s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

.PHONY: build
build: ## Build bin/gen.
	go build -o $(GEN) ./cmd/gen

.PHONY: install
install: ## Install gen in GOBIN.
	go install ./cmd/gen

.PHONY: dist
dist: ## Pack gen, the manual and the examples into dist/, for GOOS and GOARCH.
	rm -rf dist/$(DIST)
	$(DIST_BUILD) -buildvcs=auto -o dist/$(DIST)/ ./cmd/gen
	cp -R LICENSE README.md docs examples dist/$(DIST)/
	tar -C dist -czf dist/$(DIST).tar.gz $(DIST)
	rm -rf dist/$(DIST)

.PHONY: example
example: generate-examples ## Generate the example operator's files, and run its demo.
	cd examples && go run ./cmd/demo

.PHONY: generate-examples
generate-examples: build
	cd examples && PATH="$(BIN):$$PATH" go generate ./...

.PHONY: generate
generate: generate-examples ## Regenerate the examples and the marker reference.
	go test ./cmd/gen -run TestMarkerReference -update

.PHONY: check-drift
check-drift: build ## Fail if make generate would change a file.
	cd examples && PATH="$(CURDIR)/hack/check:$$PATH" go generate ./...
	go test ./cmd/gen -run TestMarkerReference

.PHONY: test
test: ## Run the tests that need only Go.
	@$(call in-modules,go test -timeout 30m ./...)

.PHONY: test-e2e
test-e2e: ## Compare with a real kube-apiserver, from KUBEBUILDER_ASSETS or conda-forge.
	@set -e; KUBEBUILDER_ASSETS=$$(hack/kube-assets); export KUBEBUILDER_ASSETS; \
	$(call in-modules,$(CURDIR)/hack/test-tagged e2e)

.PHONY: test-workflows
test-workflows: ## Try go tool, kubebuilder, the CI job, make install and make dist.
	hack/test-tagged workflow

.PHONY: fuzz
fuzz: fuzz-validators fuzz-cel ## Run each fuzz test for FUZZTIME, fuzz-validators and fuzz-cel.
	@$(call in-modules,$(CURDIR)/hack/fuzz $(FUZZTIME))

.PHONY: fuzz-cel
fuzz-cel: ## Compare compiled random CEL with the server's interpreter for FUZZTIME, from SEED.
	go test ./internal/celgo/celtest -v -timeout 0 -run '^Test(RandomExpressions|OperatorsOnAnyPair)$$' -seed $(SEED) -duration $(FUZZTIME)

.PHONY: fuzz-validators
fuzz-validators: ## Compare generated validators with the server's code on WALKS walks from SEED.
	cd testdata/realapis && go test -count 1 -timeout 0 -v -run '^TestAgreesWithServer$$' ./validators -walks $(WALKS) -seed $(SEED)

.PHONY: bench
bench: ## Run the benchmarks that match BENCH, one at a time.
	@$(call in-modules,go test -p 1 -run '^$$' -bench '$(BENCH)' -benchmem -timeout 60m ./...)

.PHONY: bench-validators
bench-validators: ## Measure generated validators beside the server's code.
	cd testdata/realapis && go test -run '^$$' -bench '$(BENCH)' -timeout 30m ./validators

.PHONY: bench-generator
bench-generator: ## Measure gen's time and memory beside controller-gen's.
	cd testdata/realapis && go test -run '^$$' -bench Generator -benchtime 11x -timeout 30m ./dropin

.PHONY: bench-validate
bench-validate: ## Time gen validate beside kubeconform and kubectl-validate.
	cd testdata/realapis && go test -run '^$$' -bench '^BenchmarkValidate$$' -benchtime 10s -timeout 60m ./manifests

.PHONY: lint
lint: $(GOLANGCI_LINT) build ## Run golangci-lint and go vet on every module.
	@$(call in-modules,$(LINT) && go vet -tags $(TEST_TAGS) ./...)
	@hack/lint-fixtures $(GEN) $(LINT)

$(BIN)/golangci-lint-$(GOLANGCI_LINT_VERSION):
	GOBIN=$(BIN) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)
	mv $(BIN)/golangci-lint $@
