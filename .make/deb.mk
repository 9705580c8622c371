# Debian packages: for this machine, and for each ARM that it has a cross compiler for.

DEB_ARCHES = amd64 arm64 armhf
DEB_GOALS = $(addprefix deb-,$(DEB_ARCHES))
CROSS_ARCHES = $(foreach arch,arm64 armhf,$(if $(shell command -v $(TRIPLET_$(arch))-gcc),$(arch)))

.PHONY: deb test-deb $(DEB_GOALS)

deb:
	$(MAKE) $(addprefix deb-,$(or $(ARCH),$(sort $(shell dpkg --print-architecture) $(CROSS_ARCHES))))

$(DEB_GOALS): deb-%:
	board/build-debs $* '$(FONT_PACKAGES)'

# Takes a file of tests/board. ONLY picks tests by words in their names.
board_test = $(RUNNER) PYTHONPATH=tests/vm:tests/board:tests/system /usr/bin/python3 -m unittest -v \
	$(1) $(addprefix -k ,$(ONLY))

test-deb: deb-amd64
	$(call board_test,test_packages)
