# Builds the pack compiler and the core for several targets, and compares their fights.

TARGETS ?= gcc-O0 gcc-O3 clang-O0 clang-O3 aarch64 wasm32
COMPILER_gcc-O0 := gcc -O0
COMPILER_gcc-O3 := gcc -O3 -march=native
COMPILER_clang-O0 := clang -O0
COMPILER_clang-O3 := clang -O3 -march=native
COMPILER_aarch64 := aarch64-linux-gnu-gcc -O2 -static
COMPILER_wasm32 := clang -O2 --target=wasm32-wasi -Itests/determinism/wasi -Wl,-z,stack-size=4194304

# The linker drops what no fight reaches, such as the parsers of JSON and YAML.
FIGHT_FOLDERS := core api/document api/fields api/pack tests/determinism
FIGHT_SOURCES := $(filter-out core/analysis/% core/learn/tryout.c core/learn/safe_spot.c api/pack/schema/%,$(call files,$(FIGHT_FOLDERS),*.c))

.PHONY: determinism

# Only jansson's header comes from /usr/include; tests/determinism/values.c stands in for the rest.
build/determinism/%: $(call files,$(FIGHT_FOLDERS),*.*) | need-compiler need-targets
	$(call say,CC) $(call unfused,$(COMPILER_$*)) $(LANGUAGE) -idirafter /usr/include \
	    -ffunction-sections -Wl,--gc-sections $(FIGHT_SOURCES) -lm -o $@

determinism: $(OPTIMISED)/spar $(addprefix build/determinism/,$(TARGETS)) | need-web
	node tests/determinism/compare.mjs $(addprefix build/determinism/,$(TARGETS))
