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
.PHONY: all demo test test-sanitize test-levels test-arm bench bench-docs lint core clean deps-build deps-test deps-bench deps-lint deps-arm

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

test-sanitize: deps-test
	$(call build,$(BUILD)/sanitize,-DCMAKE_BUILD_TYPE=RelWithDebInfo -DWEND_SANITIZE=$(SANITIZERS))
	$(call check,$(BUILD)/sanitize)

# The promise on every sample level, at length. Its lines that start with | are the tables of docs/promise.md.
test-levels: deps-test all
	$(BUILD)/tests/test-levels --full

# The NEON kernel, and the same bits on another architecture.
test-arm: deps-arm
	$(call build,$(BUILD)/arm,-DWEND_BUILD_TOOLS=OFF -DWEND_BUILD_TESTS=OFF -DWEND_STRICT=ON \
		-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc)
	aarch64-linux-gnu-gcc -std=c17 -O2 -ffp-contract=off -static -Iinclude tests/portable/scenario.c \
		$(BUILD)/arm/libwend.a -lm -o $(BUILD)/arm/scenario
	qemu-aarch64 $(BUILD)/arm/scenario

bench: deps-bench all
	$(BUILD)/wend-bench

# Rewrites the figures in docs/performance.md, and the chart. Run it on a quiet machine.
bench-docs: deps-bench all
	$(BUILD)/wend-bench --json >$(BUILD)/bench.json
	scripts/performance.sh $(BUILD)/bench.json

lint: deps-lint
	scripts/lint.sh $(BUILD)/strict

# The core as a game vendors it: with a compiler and CMake alone.
core:
	$(call build,$(BUILD)/core,-DWEND_BUILD_TOOLS=OFF -DWEND_BUILD_TESTS=OFF)

clean:
	rm -rf $(BUILD)

deps-build deps-test deps-bench deps-lint deps-arm:
	@scripts/deps.sh $(@:deps-%=%)
