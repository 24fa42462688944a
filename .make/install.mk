# libspar, `make install` and `make dist`.

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/.*SPAR_VERSION "\(.*\)"/\1/p' core/include/spar/spar.h)
SONAME := libspar.so.1
DIST := spar-$(VERSION)-linux-$(shell uname -m)
LIBRARY_LIBS := -ljansson -lyaml -lm
OBJCOPY ?= objcopy
LIBRARY_OBJECTS := $(CORE_SOURCES:%.c=build/library/%.o)

.PHONY: library installable install uninstall dist

build/library/compile.flags: always
	$(call remember,$(FAST_CORE_FLAGS) $(PIC) $(filter-out $(CCACHE),$(COMPILE)))

$(LIBRARY_OBJECTS): build/library/%.o: %.c build/library/compile.flags | need-compiler
	$(call say,CC,$< for libspar) $(COMPILE) $(FAST_CORE_FLAGS) $(PIC) -MMD -MP -c $< -o $@

build/library/core.a: $(LIBRARY_OBJECTS)

# This one object holds only what the public functions reach. Every other name is made local, so
# that none can clash with a game's own names, even in a static link.
build/library/libspar.o: $(call objects,$(filter api/embed/%,$(SOURCES))) $(OUT)/api.a \
                         build/library/core.a
	$(call say,LD) $(CC) -r -nostdlib $^ -o $@
	@$(OBJCOPY) --wildcard --keep-global-symbol='spar_*' $@

build/library/libspar.a: build/library/libspar.o

build/library/$(SONAME): build/library/libspar.o .make/libspar.map
	$(call say,LD) $(LINK) -shared -Wl,-soname,$(SONAME),--no-undefined \
	    -Wl,--version-script=.make/libspar.map $< $(LIBRARY_LIBS) -o $@
	@ln -sf $(SONAME) build/library/libspar.so

library: build/library/libspar.a build/library/$(SONAME)

installable: $(OPTIMISED)/spar library
	@:

# $1 is where the files go, and $2 the prefix that pkg-config gives.
define install_into
	install -D $(OPTIMISED)/spar '$1/bin/spar'
	install -D -m 644 -t '$1/lib' build/library/libspar.a build/library/$(SONAME)
	ln -sf $(SONAME) '$1/lib/libspar.so'
	install -D -m 644 -t '$1/include/spar' core/include/spar/*.h
	install -d '$1/lib/pkgconfig' '$1/share/spar'
	sed 's|@PREFIX@|$2|; s|@VERSION@|$(VERSION)|; s|@LIBS@|$(LIBRARY_LIBS)|' .make/spar.pc.in \
	    >'$1/lib/pkgconfig/spar.pc'
	cp -R README.md CHANGELOG.md docs examples $(if $(VIEWER),$(NOTICES)) '$1/share/spar/'
	chmod -R a+rX '$1/share/spar' '$1/lib/pkgconfig/spar.pc'
endef

# Under sudo, the user who owns the checkout does the building, so that build/ stays theirs.
as_owner = $(if $(filter 0:$(shell stat -c %u .),$(shell id -u):$(SUDO_UID)),runuser -u $(SUDO_USER) --)

install:
	@$(as_owner) $(MAKE) --no-print-directory installable
	$(call install_into,$(DESTDIR)$(PREFIX),$(PREFIX))

uninstall:
	cd '$(DESTDIR)$(PREFIX)' && rm -rf bin/spar lib/libspar.a lib/libspar.so lib/$(SONAME) \
	    lib/pkgconfig/spar.pc include/spar share/spar

dist: installable
	$(call say,TAR,build/$(DIST).tar.gz) rm -rf build/$(DIST)
	@$(call install_into,build/$(DIST),$${pcfiledir}/../..)
	@strip --strip-debug $(addprefix build/$(DIST)/,bin/spar lib/libspar.a lib/$(SONAME))
	@tar -C build --owner=0 --group=0 --sort=name -czf build/$(DIST).tar.gz $(DIST)

-include $(LIBRARY_OBJECTS:.o=.d)
