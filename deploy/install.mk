# `make install` and `make deb`. The Makefile includes this.

PREFIX     ?= /usr/local
SYSCONFDIR ?= $(if $(filter /usr /usr/local,$(PREFIX)),/etc,$(PREFIX)/etc)
UNITDIR    ?= $(PREFIX)/lib/systemd/system
VERSION     = $(lastword $(shell $(BUILD)/jetcone --version))

ROOT   := $(DESTDIR)$(PREFIX)
CONFIG := $(DESTDIR)$(SYSCONFDIR)/jetcone/jetcone.conf
UNIT   := $(BUILD)/jetcone.service

.PHONY: deb install $(UNIT)

$(BUILD)/jetcone.1: deploy/man-page $(BUILD)/jetcone
	$^ >$@.new && mv $@.new $@

$(UNIT): deploy/jetcone.service
	sed 's|/usr/bin/|$(PREFIX)/bin/|; s|/etc/|$(SYSCONFDIR)/|' $< >$@

install: $(BUILD)/jetcone library $(BUILD)/jetcone.1 $(UNIT)
	install -D -t $(ROOT)/bin $(BUILD)/jetcone
	install -D -m 644 -t $(ROOT)/lib $(BUILD)/$(SONAME)
	ln -sf $(SONAME) $(ROOT)/lib/libjetcone.so
	install -D -m 644 -t $(ROOT)/lib/pkgconfig $(BUILD)/jetcone.pc
	install -D -m 644 -t $(ROOT)/include/jetcone $(wildcard include/jetcone/*.h)
	install -D -m 644 -t $(ROOT)/share/man/man1 $(BUILD)/jetcone.1
	install -D -m 644 deploy/jetcone.bash $(ROOT)/share/bash-completion/completions/jetcone
	install -D -m 644 -t $(ROOT)/share/doc/jetcone LICENSE README.md CHANGELOG.md
	install -D -m 644 -t $(ROOT)/share/doc/jetcone/docs $(wildcard docs/*.*)
	install -D -m 644 -t $(ROOT)/share/doc/jetcone/deploy $(wildcard deploy/*.conf deploy/*.yml)
	install -D -m 644 -t $(ROOT)/share/doc/jetcone/examples $(wildcard examples/*.*)
	install -D -m 644 -t $(ROOT)/share/doc/jetcone/schemas $(wildcard schemas/*)
	install -D -m 644 -t $(DESTDIR)$(UNITDIR) $(UNIT)
	install -D -m 644 deploy/jetcone.sysusers $(ROOT)/lib/sysusers.d/jetcone.conf
	test -e $(CONFIG) || install -D -m 644 deploy/jetcone.conf $(CONFIG)

# dpkg's tools want to stand beside a debian/ folder, and put the package's tree in its tmp/.
DEB_TREE     := $(BUILD)/deb/debian/tmp
DEB_BINARIES := debian/tmp/usr/bin/jetcone debian/tmp/usr/lib/$(SONAME)

deb: $(BUILD)/jetcone library
	rm -rf $(BUILD)/deb
	$(MAKE) install DESTDIR=$(abspath $(DEB_TREE)) PREFIX=/usr SYSCONFDIR=/etc \
	    UNITDIR=/lib/systemd/system
	install -D -t $(DEB_TREE)/DEBIAN $(addprefix deploy/debian/,postinst prerm)
	install -m 644 -t $(DEB_TREE)/DEBIAN $(addprefix deploy/debian/,conffiles triggers)
	mv $(DEB_TREE)/usr/share/doc/jetcone/LICENSE $(DEB_TREE)/usr/share/doc/jetcone/copyright
	gzip -9n $(DEB_TREE)/usr/share/man/man1/jetcone.1
	cp deploy/debian/control $(BUILD)/deb/debian
	cd $(BUILD)/deb && strip --strip-unneeded $(DEB_BINARIES) && dpkg-shlibdeps $(DEB_BINARIES)
	printf 'jetcone ($(VERSION)) unstable; urgency=low\n\n  * Built.\n\n -- %s  %s\n' \
	    "$$(sed -n 's/^Maintainer: //p' deploy/debian/control)" "$$(date -R)" \
	    >$(BUILD)/deb/debian/changelog
	cd $(BUILD)/deb && dpkg-gencontrol
	dpkg-deb --root-owner-group --build $(DEB_TREE) $(BUILD)
