# Short names for the CMake builds. `make` alone gives a release in build/.
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
SANITIZERS ?= address,undefined
MAKEFLAGS += --no-print-directory

# $(call build,FOLDER,CMAKE FLAGS)
define build
cmake -S . -B $(1) $(2)
cmake --build $(1) --parallel $(JOBS)
endef

# $(call check,FOLDER)
check = cd $(1) && ctest --output-on-failure --no-tests=error --parallel $(JOBS)

# The sub-builds are parallel already, and the targets share build/.
.NOTPARALLEL:
DEPS = $(addprefix deps-,build test bench lint install bindings platforms windows)

.PHONY: all demo test test-sanitize test-sanitize-slow sanitized test-levels soak test-races test-install \
	bindings test-bindings test-platforms portability bench bench-against bench-docs lint core clean $(DEPS)

all:
	$(call build,$(BUILD),-DCMAKE_BUILD_TYPE=Release)

demo: deps-build all
	@if [ -n "$$DISPLAY$$WAYLAND_DISPLAY" ] || [ "$$(uname)" = Darwin ]; then \
		$(BUILD)/wend-view examples/town.yaml --at 30 && exit; \
	fi; \
	$(BUILD)/wend-view examples/town.yaml --at 30 --screenshot $(BUILD)/town.png >/dev/null && \
	echo "No window could be opened, so the town's picture is in $(abspath $(BUILD))/town.png"

test: deps-test all
	$(call check,$(BUILD))
	@$(MAKE) test-sanitize

# The tests that take longest under the sanitizers have a target of their own.
SLOW = '^(view-.*|soak-.*|robust-stored|io-faces|docs-examples|levels|nav-(complete|steps|property)|change-(tables|errors|out_of_memory)|close-.*|world-(events|footing|queue|skip|snapshot)|apps-patrols)$$'
test-sanitize: sanitized
	$(call check,$(BUILD)/sanitize) --label-exclude once --exclude-regex $(SLOW)

test-sanitize-slow: sanitized
	$(call check,$(BUILD)/sanitize) --tests-regex $(SLOW)

sanitized: deps-test
	$(call build,$(BUILD)/sanitize,-DCMAKE_BUILD_TYPE=RelWithDebInfo -DCMAKE_C_FLAGS_RELWITHDEBINFO="-O1 -g1" \
		-DWEND_SANITIZE=$(SANITIZERS))

# The promise on every sample level, at length. docs/promise.md summarises the two tables that it prints.
test-levels: deps-test all
	$(BUILD)/tests/test-levels --full

# Random play, judged by the promise: make soak [LEVELS=dungeon,lq_e0m1] [SEEDS=1-5000]
soak: deps-test all
	$(BUILD)/tests/test-soak $(if $(LEVELS),--levels $(LEVELS)) $(if $(SEEDS),--seeds $(SEEDS))

test-races: deps-build
	BUILD=$(BUILD) scripts/races.sh

# Every way of installing, from outside the checkout, and the ABI.
test-install: deps-install all
	tests/install/run.sh $(BUILD)

# Writes bindings/odin and bindings/zig anew, after a change to a header or a default.
bindings: deps-bindings all
	scripts/bindings/generate.py $(BUILD)

# The Zig and Odin bindings, from outside the checkout.
test-bindings: deps-bindings all
	tests/bindings/run.sh $(BUILD)

# The same bits from clang, arm64 and WebAssembly.
test-platforms: deps-platforms
	BUILD=$(BUILD) scripts/portability.sh

# The same, and from Windows.
portability: deps-windows
	BUILD=$(BUILD) scripts/portability.sh windows

bench: deps-bench all
	$(BUILD)/wend-bench

# The working tree beside an earlier commit: make bench-against COMMIT=HEAD~1 [ONLY=move,path.town256] [ROUNDS=5]
bench-against: deps-build
	@BUILD="$(BUILD)" JOBS="$(JOBS)" ONLY="$(ONLY)" ROUNDS="$(ROUNDS)" scripts/against.sh "$(COMMIT)"

# Rewrites the figures in docs/performance.md, and the chart. Run it on a quiet machine.
RELEASE_1_0 = 9c0e215
bench-docs: deps-bench all
	@$(MAKE) bench-against COMMIT=$(RELEASE_1_0) ONLY=
	$(BUILD)/wend-bench --json >$(BUILD)/bench.json
	scripts/performance.sh $(BUILD)/bench.json $(BUILD)/against/rounds.txt

lint: deps-lint
	scripts/lint.sh $(BUILD)/strict

# The core as a game vendors it: with a compiler and CMake alone.
core:
	$(call build,$(BUILD)/core,-DWEND_BUILD_TOOLS=OFF -DWEND_BUILD_TESTS=OFF)

clean:
	rm -rf $(BUILD)

$(DEPS):
	@BUILD="$(BUILD)" scripts/deps.sh $(@:deps-%=%)
