# `make` builds build/jetcone. scripts/test installs what is missing and runs `make check`.

BUILD  ?= build
CFLAGS ?= -O3 -g -flto=auto -DNDEBUG
PYTHON ?= build/venv/bin/python

PACKAGES := inih jansson libcurl libisal liblz4 libmicrohttpd libsystemd libzmq lmdb nettle zlib
# Enums name our whole-number constants, and C lets those meet floats; only C++ objects.
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
            -Wformat=2 -Wno-enum-float-conversion $(if $(STRICT),-Werror)
# A fused multiply-add rounds differently, and routes must not depend on the processor.
LANGUAGE := -std=c11 -D_GNU_SOURCE -ffp-contract=off -fno-math-errno -pthread \
            -fPIC -fno-semantic-interposition \
            -Isrc -Iinclude -Itests $(shell pkg-config --cflags $(PACKAGES) 2>/dev/null)
LIBS     := -Wl,--as-needed $(shell pkg-config --libs $(PACKAGES) 2>/dev/null) \
            -lbz2 -lcsv -lm -pthread
SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

# Asked only when something is compiled, so that `make clean` needs nothing.
MISSING = $(shell printf '\043include <%s>\n' bzlib.h csv.h | $(CC) $(CPPFLAGS) -E - >/dev/null 2>&1 && \
              pkg-config --exists $(PACKAGES) 2>/dev/null || echo yes)

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

CLI        := $(wildcard src/cli/*.c)
CORE       := $(filter-out $(CLI),$(wildcard src/*/*.c))
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*/test_*.c))
FUZZERS    := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/fuzz/fuzz_*.c))
BENCHES    := $(patsubst %.c,$(BUILD)/%,$(wildcard bench/*.c))
C_FILES    := $(shell find src include examples tests bench -name '*.[ch]')

.PHONY: all bench bench-programs check clean e2e format fuzz library lint packages plugin python
.PHONY: race run-fuzz run-unit unit
.SECONDARY:

all: $(BUILD)/jetcone

packages:
	$(if $(MISSING),$(error the compiler or a library is missing. On Debian or Ubuntu run \
	    `scripts/packages build`; elsewhere install $(PACKAGES) bzip2 libcsv))

$(BUILD)/obj/%.o: %.c | packages
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

# The fuzz targets check with assert().
$(BUILD)/obj/tests/%.o: override CFLAGS += -UNDEBUG

$(call objects,src/http/web.c): $(wildcard src/http/web/*)
$(call objects,src/http/openapi.c): $(wildcard schemas/*)

$(BUILD)/core.a: $(call objects,$(CORE))
$(BUILD)/test-support.a: $(call objects,$(wildcard tests/support/*.c))
$(BUILD)/bench-support.a: $(call objects,$(wildcard bench/support/*.c))
$(BUILD)/%.a:
	@rm -f $@
	$(AR) qcs $@ $^

$(BUILD)/jetcone: $(call objects,$(CLI)) $(BUILD)/core.a
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

# The soname changes only if a program built against the old library would break.
SONAME := libjetcone.so.0

# It is never unloaded, because jansson keeps a pointer into it.
library: $(BUILD)/libjetcone.so $(BUILD)/jetcone.pc

$(BUILD)/$(SONAME): $(call objects,$(wildcard src/library/*.c)) $(BUILD)/core.a \
                    src/library/jetcone.map
	$(CC) -shared -Wl,-soname,$(SONAME),-z,defs,-z,nodelete,--version-script=$(lastword $^) \
	    $(CFLAGS) $(LDFLAGS) $(filter-out %.map,$^) $(LIBS) -o $@

$(BUILD)/libjetcone.so: $(BUILD)/$(SONAME)
	ln -sf $(SONAME) $@

$(BUILD)/jetcone.pc: src/library/jetcone.pc.in $(BUILD)/jetcone
	sed "s/@VERSION@/$$($(BUILD)/jetcone --version | cut -d' ' -f2)/" $< >$@

# The Python package as pip installs it, for the tests and benchmarks.
python: $(BUILD)/python/jetcone
$(BUILD)/python/jetcone: $(BUILD)/$(SONAME) pyproject.toml $(wildcard clients/python/*.py clients/python/*/*.py)
	rm -rf $(@D)
	PATH=$(abspath $(dir $(PYTHON))):$$PATH JETCONE_BUILD=$(BUILD) MAKEFLAGS= \
	    $(PYTHON) -m pip install -q --no-build-isolation --no-deps --target $(@D) .

# A pilot unpacks it into the plugins folder of EDMarketConnector.
plugin: $(BUILD)/jetcone-edmc.zip

$(BUILD)/jetcone-edmc.zip: LICENSE clients/edmc/load.py $(wildcard clients/edmc/jetcone_edmc/*.py)
	rm -rf $(basename $@)
	install -D -m 644 -t $(basename $@) $(wordlist 1,2,$^)
	install -D -m 644 -t $(basename $@)/jetcone_edmc $(wordlist 3,$(words $^),$^)
	python3 -m zipfile --create $@ $(basename $@)

$(BUILD)/tests/%: $(BUILD)/obj/tests/%.o $(BUILD)/test-support.a $(BUILD)/core.a
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -lcmocka -o $@

# See tests/support/saboteur.h.
SABOTAGED := malloc calloc aligned_alloc realloc reallocarray strdup open mmap write writev pwrite \
             fsync fdatasync ftruncate mkdir rename linkat unlinkat $(addprefix mdb_,env_create \
             env_open env_set_mapsize txn_begin txn_commit dbi_open get put del drop cursor_open \
             cursor_get) jc_log
$(BUILD)/tests/unit/faults/%: LIBS := $(SABOTAGED:%=-Wl,--wrap=%) $(LIBS:-llmdb=-l:liblmdb.a)

$(BUILD)/bench/%: $(BUILD)/obj/bench/%.o $(BUILD)/bench-support.a $(BUILD)/core.a
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

check: lint unit race e2e bench-programs

# ONLY=word runs just the test programs whose path holds that word.
unit:
	$(MAKE) BUILD=$(BUILD)/sanitized CFLAGS='$(SANITIZE)' run-unit

race:
	$(MAKE) BUILD=$(BUILD)/raced CFLAGS='-O1 -fsanitize=thread' ONLY=faults/test_race run-unit

run-unit: $(foreach test,$(UNIT_TESTS),$(if $(findstring $(or $(ONLY),/),$(test)),$(test).run))
	$(if $^,,$(error no test program's path holds "$(ONLY)"))
%.run: %
	timeout 300 $<

# Runs each libFuzzer target in turn, or just ONLY=word. What they learn stays in $(BUILD)/fuzz.
FUZZ_SECONDS ?= 600
fuzz:
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' \
	    LDFLAGS=-fsanitize=fuzzer run-fuzz

run-fuzz: $(foreach one,$(FUZZERS),$(if $(findstring $(or $(ONLY),/),$(notdir $(one))/),$(one).fuzz))
	$(if $^,,$(error no fuzz target's name ends in "$(ONLY)"))
%.fuzz: %
	@mkdir -p $<.corpus
	$< -max_total_time=$(FUZZ_SECONDS) -timeout=20 -artifact_prefix=$<. $<.corpus \
	    $(wildcard $(<F:fuzz_%=tests/fuzz/seeds/%))

# The tests mostly wait, so several files run at once.
e2e: $(BUILD)/jetcone $(BUILD)/bench/twin-galaxy library plugin python
	JETCONE_BUILD=$(abspath $(BUILD)) $(PYTHON) -m pytest -q -n 4 --dist loadfile tests/e2e

# Only Debian's own node finds the modules of Debian's eslint without NODE_PATH.
lint: $(patsubst %.c,$(BUILD)/tidy/%.ok,$(filter %.c,$(C_FILES)))
	clang-format --dry-run --Werror $(C_FILES)
	shellcheck .ci/run scripts/* $(addprefix deploy/,jetcone.bash man-page debian/p*)
	NODE_PATH=/usr/share/nodejs eslint --format unix src/http/web
	$(PYTHON) -m flake8
	$(PYTHON) -m mypy --strict bench examples clients/python
	MYPYPATH=clients/edmc/stubs $(PYTHON) -m mypy --strict clients/edmc/load.py

# The object file stands for the headers that the source includes.
$(BUILD)/tidy/%.ok: %.c $(BUILD)/obj/%.o .clang-tidy
	clang-tidy --quiet $< -- $(LANGUAGE)
	@mkdir -p $(@D) && touch $@

format:
	clang-format -i $(C_FILES)

bench-programs: $(BUILD)/jetcone $(BENCHES)

bench: bench-programs python
	$(PYTHON) bench/run.py --build $(BUILD) $(BENCH_FLAGS)

include deploy/install.mk

clean:
	rm -rf $(BUILD)

-include $(patsubst %.o,%.d,$(call objects,$(filter %.c,$(C_FILES))))
