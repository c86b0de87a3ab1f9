# `make help` lists the targets.

MAKEFLAGS += --no-print-directory
.DEFAULT_GOAL := all
SETUP_GOALS := $(filter setup setup-dev,$(MAKECMDGOALS))
OTHER_GOALS := $(filter-out setup setup-dev,$(MAKECMDGOALS))

ifneq ($(SETUP_GOALS),)
# The other goals run in a second make, so that pkg-config is asked after the packages are in.
.PHONY: $(MAKECMDGOALS) packages after-packages
$(SETUP_GOALS): packages ; @:
$(OTHER_GOALS): after-packages ; @:
packages:
	@scripts/setup.sh $(if $(filter setup-dev,$(SETUP_GOALS)),--dev)
# It starts at level 0, where the number of jobs is chosen.
after-packages: packages
	@MAKELEVEL=0 $(MAKE) $(OTHER_GOALS)
else
include make/build.mk make/check.mk make/package.mk
endif
