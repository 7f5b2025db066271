# Missing build tools are installed here, outside target/, so that `cargo clean` does not delete them.
TOOLS ?= $(HOME)/.cache/eigenlens
export PATH := $(CURDIR)/www/node_modules/.bin:$(TOOLS)/bin:$(PATH)
# Runs the exported scripts in the tests.
export PYTHON ?= $(TOOLS)/python/bin/python

WASM_TARGET := wasm32-unknown-unknown
# 0.15.2 does not install: its lock file names a webpki-roots that does not resolve.
WASM_PACK_VERSION := 0.15.1
# The command-line tool must be the same version as the crate.
WASM_BINDGEN_VERSION := $(shell sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' Cargo.toml)
CORE_SOURCES := Cargo.toml Cargo.lock .cargo/config.toml $(shell find src assets -type f)
NODE_MODULES := www/node_modules/.package-lock.json
NODE_TEST := node --test --test-concurrency=1

.PHONY: run build test test-node test-browser test-all lint format types screenshot bench tools browser firefox python

run: build
	esbuild --servedir=dist --serve=127.0.0.1:$(or $(PORT),8000) --watch=forever --log-level=info

build: pkg/eigenlens_bg.wasm $(NODE_MODULES)
	node www/build.js

test: lint build browser python
	cargo test --locked -- --skip large_inputs
	$(MAKE) --jobs=2 --keep-going test-node test-browser

# The two halves of `make test` that run concurrently, after it has built their inputs.
test-node:
	$(NODE_TEST) tests/unit/*.test.js tests/package/*.test.js

test-browser:
	$(NODE_TEST) tests/browser/*.test.js

# The tests that `make test` omits.
test-all: build browser firefox python
	cargo test --locked --lib large_inputs
	$(NODE_TEST) tests/browser/slow/*.test.js

lint: pkg/eigenlens_bg.wasm $(NODE_MODULES)
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	cargo clippy --locked --target $(WASM_TARGET) -- -D warnings
	biome ci --error-on-warnings .
	tsc --project www

format: $(NODE_MODULES)
	cargo fmt
	biome check --write .

types:
	WRITE_TYPES=1 cargo test --lib types_file_is_current

screenshot: build browser
	node docs/screenshot.js

bench: build browser
	node benches/package.js
	node benches/page.js
	node benches/scale.js

pkg/eigenlens_bg.wasm: $(CORE_SOURCES) | tools $(NODE_MODULES)
	wasm-pack build --target web --mode no-install -- --locked
	touch $@

$(NODE_MODULES): www/package-lock.json
	cd www && npm ci

tools:
	@test -d "$$(rustc --print target-libdir --target $(WASM_TARGET))" || rustup target add $(WASM_TARGET)
	@wasm-pack --version 2>/dev/null | grep -qF $(WASM_PACK_VERSION) || \
		cargo install --locked --root "$(TOOLS)" wasm-pack@$(WASM_PACK_VERSION)
	@wasm-bindgen --version 2>/dev/null | grep -qF $(WASM_BINDGEN_VERSION) || \
		cargo install --locked --root "$(TOOLS)" wasm-bindgen-cli@$(WASM_BINDGEN_VERSION)

# The tests use $CHROMIUM, $FIREFOX and $PYTHON, or the programs on PATH. A missing one is installed with apt if the
# user is root. Otherwise, a browser is downloaded from its vendor.
apt_install = { test "$$(id -u)" = 0 && apt-get update && apt-get install -y $(1); }

browser: $(NODE_MODULES)
	@test -n "$$CHROMIUM" || command -v chromium >/dev/null || $(call apt_install,chromium) || playwright-core install chromium

firefox: $(NODE_MODULES)
	@test -n "$$FIREFOX" || command -v firefox >/dev/null || command -v firefox-esr >/dev/null || $(call apt_install,firefox-esr) || \
		{ mkdir -p "$(TOOLS)/bin" && \
		ln -sf "$$(browsers install firefox@stable --path "$(TOOLS)" --format '{{path}}')" "$(TOOLS)/bin/firefox"; }

PIP_INSTALL = "$(PYTHON)" -m pip install --quiet --disable-pip-version-check --requirement tests/requirements.txt

# The dry run without an index succeeds only if every pinned version is already installed.
python:
	@test -x "$(PYTHON)" || { { python3 -c "import ensurepip" || $(call apt_install,python3-venv); } && python3 -m venv "$(TOOLS)/python"; }
	@$(PIP_INSTALL) --no-index --dry-run 2>/dev/null || $(PIP_INSTALL)
