GO ?= go
BIN := $(CURDIR)/bin
GEN := $(BIN)/gen

MODULES := . examples testdata/realapis
GOLANGCI_LINT_VERSION := v2.15.0
GOLANGCI_LINT ?= $(BIN)/golangci-lint-$(GOLANGCI_LINT_VERSION)

# in-modules runs a command in each module, and stops at the first failure.
in-modules = set -e; for module in $(MODULES); do echo "== $$module"; (cd $$module && $(1)); done

.PHONY: help
help: ## List the targets.
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "%-16s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

.PHONY: build
build: ## Build bin/gen.
	$(GO) build -o $(GEN) ./cmd/gen

.PHONY: install
install: ## Install gen in GOBIN.
	$(GO) install ./cmd/gen

.PHONY: test
test: ## Run the tests that need only Go.
	@$(call in-modules,$(GO) test -timeout 30m ./...)

.PHONY: test-e2e
test-e2e: ## Compare with a real kube-apiserver, from KUBEBUILDER_ASSETS or conda-forge.
	@set -e; KUBEBUILDER_ASSETS=$$(hack/kube-assets); export KUBEBUILDER_ASSETS; \
	$(call in-modules,$(CURDIR)/hack/test-tagged e2e)

.PHONY: lint
lint: $(GOLANGCI_LINT) ## Run golangci-lint and go vet on every module.
	@$(call in-modules,$(GOLANGCI_LINT) run --config $(CURDIR)/.golangci.yml ./... && $(GO) vet -tags e2e$(comma)workflow ./...)

comma := ,

$(BIN)/golangci-lint-$(GOLANGCI_LINT_VERSION):
	GOBIN=$(BIN) $(GO) install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)
	mv $(BIN)/golangci-lint $@
