# libspar, `make install` and `make dist`.

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/.*SPAR_VERSION "\(.*\)"/\1/p' core/include/spar/spar.h)
SONAME := libspar.so.1
DIST := spar-$(VERSION)-linux-$(shell uname -m)
LIBRARY_LIBS := -ljansson -lyaml -lm
OBJCOPY ?= objcopy

.PHONY: libraries library install uninstall dist

# One object with just what the public functions reach, and every other name made local, so that
# none can clash with a game's own, even in a static link.
$(OUT)/libspar.o: $(call objects,$(filter api/embed/%,$(SOURCES))) $(OUT)/api.a $(OUT)/core.a
	$(call say,LD) $(CC) -r -nostdlib $^ -o $@
	@$(OBJCOPY) --wildcard --keep-global-symbol='spar_*' $@

$(OUT)/libspar.a: $(OUT)/libspar.o

$(OUT)/$(SONAME): $(OUT)/libspar.o .make/libspar.map
	$(call say,LD) $(LINK) -shared -Wl,-soname,$(SONAME),--no-undefined \
	    -Wl,--version-script=.make/libspar.map $< $(LIBRARY_LIBS) -o $@
	@ln -sf $(SONAME) $(OUT)/libspar.so

libraries: $(OUT)/libspar.a $(OUT)/$(SONAME)
	@:

library:
	@$(MAKE) --no-print-directory VARIANT=library libraries

# $1 is where the files go, and $2 the prefix that pkg-config gives.
define install_into
	install -D build/spar '$1/bin/spar'
	install -D -m 644 -t '$1/lib' build/library/libspar.a build/library/$(SONAME)
	ln -sf $(SONAME) '$1/lib/libspar.so'
	install -D -m 644 -t '$1/include/spar' core/include/spar/*.h
	install -d '$1/lib/pkgconfig' '$1/share/spar'
	sed 's|@PREFIX@|$2|; s|@VERSION@|$(VERSION)|; s|@LIBS@|$(LIBRARY_LIBS)|' .make/spar.pc.in \
	    >'$1/lib/pkgconfig/spar.pc'
	cp -R README.md CHANGELOG.md docs examples $(if $(VIEWER),$(NOTICES)) '$1/share/spar/'
	chmod -R a+rX '$1/share/spar' '$1/lib/pkgconfig/spar.pc'
endef

install: build/spar library
	$(call install_into,$(DESTDIR)$(PREFIX),$(PREFIX))

uninstall:
	cd '$(DESTDIR)$(PREFIX)' && rm -rf bin/spar lib/libspar.a lib/libspar.so lib/$(SONAME) \
	    lib/pkgconfig/spar.pc include/spar share/spar

dist: build/spar library
	$(call say,TAR,build/$(DIST).tar.gz) rm -rf build/$(DIST)
	@$(call install_into,build/$(DIST),$${pcfiledir}/../..)
	@strip --strip-debug $(addprefix build/$(DIST)/,bin/spar lib/libspar.a lib/$(SONAME))
	@tar -C build --owner=0 --group=0 --sort=name -czf build/$(DIST).tar.gz $(DIST)
