# Short names for the usual jobs. CMake does the building.

JOBS := $(shell nproc)
C_FILES = $(shell find bench demo examples fuzz include packaging src tests -name '*.[ch]' | sort)
WINDOWS_SOURCES = $(shell find packaging src tests -path '*/windows/*.c' | sort)
WEB_SOURCES = $(shell find src -path '*/web/*.c' | sort)
CHECK_OPTIONS := -DCMAKE_BUILD_TYPE=Check -DAGEVM_SANITIZE=ON -DAGEVM_WERROR=ON -DAGEVM_TESTS=ON -DAGEVM_BENCH=ON
FUZZ_OPTIONS := -DCMAKE_BUILD_TYPE=Check -DCMAKE_C_COMPILER=clang -DAGEVM_SANITIZE=ON -DAGEVM_FUZZ=ON
FUZZ_SECONDS := 300
PORT := 8000

# Without -noreset, the X server starts over whenever its last client leaves, and drops any that is just connecting.
WITH_DISPLAY := xvfb-run -a -s '-screen 0 2560x1440x24 -noreset'

# $(call build,FOLDER,CMAKE OPTIONS)
build = cmake -S . -B $(1) -G Ninja --log-level=WARNING $(2) && cmake --build $(1)

# $(call port,TARGET) builds the port's libraries, and then its program in build/TARGET.
port = libraries=$$(scripts/build-libraries $(1)) && \
	$(call build,build/$(1),--toolchain cmake/$(1).cmake -DAGEVM_LIBRARIES="$$libraries") --target agevm

.PHONY: windows portable test-ports test-scripts test-windows test-portable bench-windows
.PHONY: web serve test-web bench-web
.PHONY: all run test format bench fuzz clean

all:
	@scripts/install-packages build
	$(call build,build)

run: all
	@scripts/run-demo build

test:
	@scripts/install-packages build test
	@clang-format --dry-run --Werror $(C_FILES)
	$(call build,build/check,$(CHECK_OPTIONS))
	ctest --test-dir build/check -j$(JOBS) --output-on-failure
	@printf '%s\n' $(filter-out $(WINDOWS_SOURCES) $(WEB_SOURCES),$(filter %.c,$(C_FILES))) | xargs -P$(JOBS) -n8 scripts/tidy build/check
	@echo 'All checks passed.'

# The downloads take their demo from the native build.
windows portable: all
	@scripts/install-packages libraries $@
	$(call port,$@)
	@scripts/package $@

test-ports: test-scripts test-windows test-portable test-web
	@echo 'All ports passed.'

test-scripts:
	@scripts/install-packages ports
	@shellcheck -x $$(grep -rlE '^#!/bin/(ba)?sh|^# shellcheck shell' .ci demo scripts tests/ports)

test-windows: windows
	@scripts/install-packages test ports
	@printf '%s\n' $(WINDOWS_SOURCES) | xargs -P$(JOBS) -n4 scripts/tidy-windows
	$(call build,build/windows,-DAGEVM_TESTS=ON)
	$(call build,build/check,$(CHECK_OPTIONS)) --target test_audio agevm
	scripts/with-wine tests/ports/under-wine
	scripts/with-wine tests/ports/same-as-linux windows
	$(WITH_DISPLAY) scripts/with-wine \
		sh -c 'ctest --test-dir build/windows -R "^windows\." --output-on-failure && tests/ports/window windows'

bench-windows: windows
	@scripts/install-packages test bench ports
	$(call build,build/windows,-DAGEVM_BENCH=ON) --target window_frames
	$(call build,build/bench,-DAGEVM_BENCH=ON) --target under_wine
	scripts/with-wine build/bench/under_wine build/windows

test-portable: portable
	@scripts/install-packages test ports
	@! readelf -d build/portable/agevm | grep NEEDED | grep -vE 'lib[cm]\.so|ld-linux'
	tests/ports/same-as-linux portable
	$(WITH_DISPLAY) tests/ports/window portable

web: all
	@scripts/install-packages libraries web
	@scripts/build-web

serve: web
	@node web/.compiled/serve.js build/web $(PORT)

test-web: web
	@scripts/install-packages browser
	cd web && npm run --silent lint && npm test
	@scripts/with-emscripten scripts/tidy-web $(WEB_SOURCES)

bench-web: web
	@scripts/install-packages test bench browser
	$(call build,build/bench,-DAGEVM_BENCH=ON) --target frame_times
	cd web && node .compiled/browser_bench.js ../build/bench && node .compiled/page_bench.js

format:
	@clang-format -i $(C_FILES)

bench:
	@scripts/install-packages build test bench
	$(call build,build/bench,-DAGEVM_BENCH=ON) --target bench

fuzz:
	@scripts/install-packages build fuzz
	$(call build,build/fuzz,$(FUZZ_OPTIONS)) --target agevm_fuzz
	@scripts/fuzz build/fuzz $(FUZZ_SECONDS) $(FUZZ_TARGETS)

clean:
	rm -rf build
