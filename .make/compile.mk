# The plain build: an archive of each layer under build/VARIANT, and the program, with assertions.

VARIANT ?= release
OUT := build/$(VARIANT)

# These flags are for the core of the optimised program and of libspar. CFLAGS replaces the -O3.
FAST_CORE_FLAGS := -DNDEBUG $(if $(CFLAGS),,-O3)
# A stream writes every tick as JSON, and training runs the kernels for minutes, so those folders are
# worth more optimisation than the rest.
HOT_FOLDERS := api/report/% core/net/%
HOT_FLAGS := $(if $(CFLAGS)$(filter-out release,$(VARIANT)),,-O2)
# -O1 compiles a quarter faster than -O2, and api and service spend most of their time in libraries.
# Line numbers are enough for a backtrace, and compile faster than full debugging information.
CFLAGS ?= -O1 -g1
WERROR ?= -Werror
# The floating-point flags keep results the same on every processor.
LANGUAGE := -std=c11 -I. -Icore/include -ffp-contract=off -fno-math-errno
# On a processor with fused multiply-add, gcc 12's vectoriser uses it despite -ffp-contract=off.
unfused = $1$(if $(filter -m%,$1), -fno-tree-vectorize)
LDLIBS := -Wl,--as-needed -lmicrohttpd -lwebsockets -lnats -lsqlite3 -lzstd -lpopt -ljansson \
          -lyaml -lcsv -lassimp -lm -pthread

# SPAR_VALIDATE makes the core check its whole state on every tick.
FLAGS_asan := -O1 -DSPAR_VALIDATE -fno-omit-frame-pointer -fno-sanitize-recover=all \
              -fsanitize=address,undefined,float-cast-overflow
FLAGS_tsan := -O1 -DSPAR_VALIDATE -fsanitize=thread
FLAGS_fuzz := $(FLAGS_asan) -fsanitize=fuzzer-no-link
VARIANT_FLAGS := $(FLAGS_$(VARIANT))

CCACHE ?= $(shell command -v ccache)
COMPILE := $(CCACHE) $(CC) $(LANGUAGE) -Wall -Wextra $(WERROR) -ffile-prefix-map=$(CURDIR)=. \
           $(CPPFLAGS) $(call unfused,$(CFLAGS)) $(VARIANT_FLAGS)
LINK := $(CC) -ffp-contract=off -fno-math-errno $(call unfused,$(CFLAGS)) $(VARIANT_FLAGS) \
        $(LDFLAGS)

files = $(sort $(shell find $(wildcard $1) -name '$2' -not -path '*/node_modules/*'))
objects = $(patsubst %.c,$(OUT)/%.o,$1)
# The objects of api also go into libspar.so, so they are position-independent.
PIC := -fPIC -fno-semantic-interposition
flags_of = $(if $(filter service/% tests/%,$1),-D_GNU_SOURCE=)$(if $(filter api/%,$1),$(PIC))
# Writes a text to the target only if it differs, so that only a change causes a rebuild.
remember = @mkdir -p $(@D); echo '$1' | cmp -s - $@ || echo '$1' >$@
# V=1 shows whole commands.
say = $(if $(V),,@echo '  $1 $(or $2,$@)';) mkdir -p $(@D);
# build/spar is the program that was asked for last. A running service keeps its old file.
copy_program = @cmp -s $< build/spar || cp --remove-destination $< build/spar

SOURCES := $(call files,core api service tests,*.c)
CORE_SOURCES := $(filter core/%,$(SOURCES))
LAYERS := $(OUT)/service.a $(OUT)/assets.a $(OUT)/api.a $(OUT)/core.a

.PHONY: always
.DELETE_ON_ERROR:
.SECONDARY:
.SUFFIXES:

$(OUT)/compile.flags: always
	$(call remember,$(filter-out $(CCACHE),$(COMPILE)) $(PIC) $(HOT_FLAGS))
$(OUT)/link.flags: always
	$(call remember,$(LINK) $(LDLIBS))
$(OUT)/sources.list: always
	$(call remember,$(SOURCES))

$(OUT)/%.o: %.c $(OUT)/compile.flags | need-compiler
	$(call say,CC,$<) $(COMPILE) $(call flags_of,$<) \
	    $(if $(filter $(HOT_FOLDERS),$<),$(HOT_FLAGS)) -MMD -MP -c $< -o $@

$(OUT)/core.a: $(call objects,$(CORE_SOURCES))
$(OUT)/api.a: $(call objects,$(filter api/%,$(SOURCES)))
$(OUT)/service.a: $(call objects,$(filter-out service/openapi/%,$(filter service/%,$(SOURCES))))
build/%.a: $(OUT)/sources.list
	$(call say,AR) rm -f $@; $(AR) qcs $@ $(filter %.o,$^)

$(OUT)/spar: $(LAYERS) $(OUT)/link.flags
	$(call say,LD) $(LINK) $(LAYERS) $(LDLIBS) -o $@

build/spar: $(OUT)/spar always
	$(copy_program)

-include $(patsubst %.c,$(OUT)/%.d,$(SOURCES))
