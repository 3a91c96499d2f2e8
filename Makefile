ADDR ?= 127.0.0.1:8080
FUZZTIME ?= 5m
OLD_CHROME ?= .cache/chromium150/usr/lib/chromium/chromium

WEBMCP := go run ./cmd/webmcp
WASM := GOOS=js GOARCH=wasm
TAGS := e2e,hosts,clients,suite,cross,corpus
MODULES := $(dir $(wildcard go.mod examples/*/go.mod examples/recipes/*/go.mod internal/testkit/*/go.mod))
LINTER := .cache/golangci-lint-v2.16.0/golangci-lint
NODE_MODULES := .ci/node_modules/.package-lock.json
NEED_POSTGRES := ls /usr/lib/postgresql/*/bin/pg_ctl >/dev/null 2>&1 || command -v pg_ctl >/dev/null || .ci/install postgresql

.PHONY: run demo test test-go test-browser test-hosts test-clients test-cluster test-cross test-types test-corpus test-openapi test-suite soak fuzz bench lint chrome

run:
	$(WEBMCP) serve --open --addr $(ADDR) ./examples/storefront

demo: chrome
	go run ./examples/storefront/demo

test: test-go test-browser

test-go:
	@test "$$(uname)" != Linux || command -v "$$(go env CC)" >/dev/null || .ci/install gcc libc6-dev # for -race
	go test -race ./...

test-browser: chrome $(NODE_MODULES)
	@test "$$(uname)" != Linux || command -v Xvfb >/dev/null || .ci/install xvfb # for the tests that show a window
	@test "$$(uname)" != Linux || test -e /usr/lib/nginx/modules/ngx_http_brotli_static_module.so || .ci/install nginx libnginx-mod-http-brotli-static
	$(WEBMCP) test -timeout 5m ./webmcp ./webmcp/fetch ./webmcp/webmcptest ./internal/schema/pattern ./internal/json/codec ./examples/hello
	go test -tags e2e -p 2 -parallel 3 -timeout 30m ./internal/testkit/e2e ./internal/testkit/devtools ./examples/... ./cmd/... ./internal/cli/...
	go test -C examples/spreadsheet -tags e2e ./...

test-hosts: chrome $(NODE_MODULES) $(OLD_CHROME)
	WEBMCP_NODE_MODULES="$(CURDIR)/.ci/node_modules" WEBMCP_OLD_CHROME="$(abspath $(OLD_CHROME))" go run ./internal/testkit/hosttest/matrix $(HOSTS)
	@command -v firefox-esr || command -v firefox || .ci/install firefox-esr
	go test -count 1 -tags e2e,hosts -run 'TestFirefox|TestUnsupported' ./internal/testkit/e2e

test-clients: chrome $(NODE_MODULES)
	go test -count 1 -tags e2e,clients -run TestClients -v ./examples/storefront ./webmcp/mcpbridge

test-cluster: chrome
	@$(NEED_POSTGRES)
	go test -C internal/testkit/cluster -count 1 -tags e2e .
	go test -C examples/recipes/opentelemetry .

test-cross:
	GOOS=darwin GOARCH=arm64 go vet -tags e2e ./...
	GOOS=windows GOARCH=amd64 go vet -tags e2e ./...
	go test -tags cross -timeout 20m -run TestTheRunnerCompiles ./internal/cli/wasmtest

test-types: chrome
	go test -C internal/testkit/corpus -tags e2e ./...

test-corpus:
	go test -C internal/testkit/corpus -tags corpus -timeout 30m -run TestThirdPartyStructs -v . $(CORPUS)

# The documents of Docker, Kubernetes, Stripe, Asana, DocuSign, GitHub, Netlify and Figma. Add others with DOCUMENTS=/absolute/path.
test-openapi:
	npm install --prefix .cache/openapi --ignore-scripts --no-audit --no-fund --no-save \
		@octokit/openapi@24.0.0 @netlify/open-api@2.66.0 @figma/rest-api-spec@0.47.0
	cd internal/testkit/corpus && go mod download github.com/moby/moby/api github.com/pb33f/libopenapi@v0.46.0 && \
	docker=$$(go list -m -f '{{.Dir}}' github.com/moby/moby/api) && npm="$(CURDIR)/.cache/openapi/node_modules" && \
	specs=$$(go list -m -f '{{.Dir}}' github.com/pb33f/libopenapi@v0.46.0)/test_specs && \
	go test -tags corpus -timeout 30m -run TestPublicDocuments -v ./openapi -args "$$docker/swagger.yaml" "$$docker/openapi.yaml" \
		"$$specs/k8s.json" "$$specs/stripe.yaml" "$$specs/asana.yaml" "$$specs/docusignv3.1.json" \
		"$$npm/@octokit/openapi/generated/api.github.com.json" "$$npm/@netlify/open-api/dist/swagger.json" \
		"$$npm/@figma/rest-api-spec/openapi/openapi.yaml" $(DOCUMENTS)

test-suite:
	@test -n "$(SUITE)" || { echo "Usage: make test-suite SUITE=path/to/JSON-Schema-Test-Suite"; exit 2; }
	go test -tags suite -run TestSuite -v ./internal/schema/validate -suite "$(abspath $(SUITE))"

soak: chrome
	$(WEBMCP) test -timeout 30m -run TestNothingLeaks -v ./webmcp -soak 100000

fuzz:
	go test -run '^$$' -fuzz FuzzArguments -fuzztime $(FUZZTIME) -fuzzminimizetime 2s ./internal/reflector
	go test -run '^$$' -fuzz FuzzTags -fuzztime $(FUZZTIME) -fuzzminimizetime 2s ./internal/reflector
	go test -run '^$$' -fuzz FuzzPortable -fuzztime $(FUZZTIME) -fuzzminimizetime 2s ./internal/schema/pattern
	go test -C internal/testkit/corpus -run '^$$' -fuzz FuzzValidatorTags -fuzztime $(FUZZTIME) -fuzzminimizetime 2s .

bench: chrome
	@$(NEED_POSTGRES)
	go run -C internal/testkit/bench . $(BENCH)

lint: $(LINTER) $(NODE_MODULES)
	@unformatted=$$(gofmt -l cmd examples internal wasm_exec webmcp); test -z "$$unformatted" || { echo "Run gofmt on: $$unformatted"; exit 1; }
	for module in $(MODULES); do for target in "" "$(WASM)"; do \
		(cd $$module && env $$target "$(CURDIR)/$(LINTER)" run --build-tags $(TAGS)) || exit 1; \
	done; done
	.ci/node_modules/.bin/tsc -p .ci

chrome:
	@go run ./internal/testkit/findchrome || { test -z "$$CHROME" && .ci/install chromium; }

$(LINTER):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.16.0

$(NODE_MODULES): .ci/package-lock.json
	cd .ci && npm ci --ignore-scripts --no-audit --no-fund

.cache/chromium150/usr/lib/chromium/chromium:
	.ci/fetch-old-chromium .cache/chromium150
