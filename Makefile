# make            Build build/spar quickly, with assertions.
# make run        Build it optimised and serve the viewer; ARGS='--port 9000' passes options.
# make test       Run every test. One program: make test T=import
# make lint       Check formatting and run the linters. Some C files: make tidy F='core/expr/*.c'
# make format     Reformat the sources.
# make bench      Measure speed and memory.
#
# Each target installs the packages that it lacks. docs/building.md has every target and setting.

-include local.mk

# One target is built on every core, unless -j says otherwise. Several are built in their order.
ifeq ($(MAKELEVEL)$(word 2,$(MAKECMDGOALS))$(filter -j%,$(shell printenv MAKEFLAGS)),0)
MAKEFLAGS += -j$(shell nproc)
endif

.PHONY: all run clean
all: build/spar

include $(addprefix .make/,setup.mk compile.mk optimised.mk assets.mk test.mk fuzz.mk determinism.mk lint.mk install.mk)

run: optimised
	build/spar serve $(ARGS)

clean:
	rm -rf build web/dist
