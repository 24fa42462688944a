# Compiles each layer into an archive under build/VARIANT, and links the program.

VARIANT ?= release
LTO ?= 1
OUT := build/$(VARIANT)

# Unless CFLAGS is given, the core alone is worth the longer compilation.
CORE_FLAGS := $(if $(CFLAGS)$(filter-out release library,$(VARIANT)),,-O3)
CFLAGS ?= -O2 -g
WERROR ?= -Werror
# The floating-point flags keep results the same on every processor.
LANGUAGE := -std=c11 -I. -Icore/include -ffp-contract=off -fno-math-errno
# Given a processor that can, gcc 12's vectoriser fuses multiply-adds despite -ffp-contract=off.
unfused = $1$(if $(filter -m%,$1), -fno-tree-vectorize)
LDLIBS := -Wl,--as-needed -lmicrohttpd -lwebsockets -lnats -lsqlite3 -lzstd -lpopt -ljansson \
          -lyaml -lcsv -lassimp -lm -pthread

FLAGS_library := -fPIC -fno-semantic-interposition
FLAGS_asan := -O1 -fno-omit-frame-pointer -fno-sanitize-recover=all \
              -fsanitize=address,undefined,float-cast-overflow
FLAGS_tsan := -O1 -fsanitize=thread
FLAGS_fuzz := $(FLAGS_asan) -fsanitize=fuzzer-no-link
VARIANT_FLAGS := $(FLAGS_$(VARIANT))

# Fat objects link both ways: the program with LTO, and the many tests quickly without.
ifeq ($(VARIANT)$(findstring clang,$(CC)),release)
LTO_COMPILE := -flto -ffat-lto-objects
LTO_LINK := $(if $(filter 1,$(LTO)),-flto=auto,-fno-lto)
endif

CCACHE ?= $(shell command -v ccache)
COMPILE := $(CCACHE) $(CC) $(LANGUAGE) -Wall -Wextra $(WERROR) -ffile-prefix-map=$(CURDIR)=. \
           $(CPPFLAGS) $(call unfused,$(CFLAGS)) $(VARIANT_FLAGS) $(LTO_COMPILE)
LINK := $(CC) -ffp-contract=off -fno-math-errno $(call unfused,$(CFLAGS)) $(VARIANT_FLAGS) \
        $(LDFLAGS)

files = $(sort $(shell find $(wildcard $1) -name '$2' -not -path '*/node_modules/*'))
objects = $(patsubst %.c,$(OUT)/%.o,$1)
# The flags that a source file has beyond everyone's.
flags_of = $(if $(filter service/% tests/%,$1),-D_GNU_SOURCE=)$(if $(filter core/%,$1),$(CORE_FLAGS))
# Rewrites the target only when the text changes, so that what depends on it rebuilds only then.
remember = @mkdir -p $(@D); echo '$1' | cmp -s - $@ || echo '$1' >$@
# V=1 shows whole commands.
say = $(if $(V),,@echo '  $1 $(or $2,$@)';) mkdir -p $(@D);

SOURCES := $(call files,core api service tests,*.c)
LAYERS := $(OUT)/service.a $(OUT)/api.a $(OUT)/core.a
# Another compiler may be for another machine, on which profile.mk could run no fight.
PROGRAM_LAYERS := $(LAYERS)
ifeq ($(VARIANT) $(LTO) $(origin CC) $(CORE_FLAGS),release 1 default -O3)
PROGRAM_LAYERS := $(OUT)/service.a $(OUT)/api.a $(OUT)/profile/core.a
endif

.PHONY: always
.DELETE_ON_ERROR:
.SECONDARY:
.SUFFIXES:

$(OUT)/compile.flags: always
	$(call remember,$(filter-out $(CCACHE),$(COMPILE)))
$(OUT)/link.flags: always
	$(call remember,$(LINK) $(LTO_LINK) $(PROGRAM_LAYERS) $(LDLIBS))
$(OUT)/sources.list: always
	$(call remember,$(SOURCES))

$(OUT)/%.o: %.c $(OUT)/compile.flags | need-compiler
	$(call say,CC,$<) $(COMPILE) $(call flags_of,$<) -MMD -MP -c $< -o $@

$(OUT)/core.a: $(call objects,$(filter core/%,$(SOURCES)))
$(OUT)/api.a: $(call objects,$(filter api/%,$(SOURCES)))
$(OUT)/service.a: $(call objects,$(filter service/%,$(SOURCES))) $(OUT)/asset_table.o
$(OUT)/%.a: $(OUT)/sources.list
	$(call say,AR) rm -f $@; $(AR) qcs $@ $(filter %.o,$^)

$(OUT)/spar: $(PROGRAM_LAYERS) $(OUT)/link.flags
	$(call say,LD) $(LINK) $(LTO_LINK) $(PROGRAM_LAYERS) $(LDLIBS) -o $@

build/spar: $(OUT)/spar always
	@cmp -s $< $@ || cp --remove-destination $< $@

-include $(patsubst %.c,$(OUT)/%.d,$(SOURCES))
