# Stands in for the rest of the Makefile when `setup` is a goal. The other goals go to a second
# make, which reads its rules once the compiler and libraries are there, whatever -j says.

LATER_GOALS = $(filter-out setup,$(MAKECMDGOALS))
SERVED_GOALS = $(or $(LATER_GOALS:test-slow=test),$(if $(ARCH),all,test))
for_goals = $(if $(filter $(1),$(SERVED_GOALS)),$(2))
IMAGE_GOALS = image run-vm test-image
CROSS_GOALS = test bench lint deb deb-arm% $(IMAGE_GOALS)

REQUIRED = $(BUILD_PACKAGES) $(if $(DESKTOP),$(call for_goals,all run,$(PREVIEW_PACKAGES))) \
	$(call for_goals,test test-deb bench lint gallery,$(TEST_PACKAGES)) \
	$(call for_goals,bench lint,$(PEER_PACKAGES)) $(call for_goals,lint format,$(LINT_PACKAGES)) \
	$(call for_goals,bench,$(BENCH_PACKAGES)) $(call for_goals,fuzz,$(FUZZ_PACKAGES)) \
	$(call for_goals,deb deb-% test-deb $(IMAGE_GOALS),$(DEB_PACKAGES)) \
	$(call for_goals,test,$(FAT_PACKAGES)) $(call for_goals,$(IMAGE_GOALS),$(IMAGE_PACKAGES)) \
	$(call for_goals,run-vm,$(RUN_VM_PACKAGES)) $(call for_goals,test-image,$(IMAGE_TEST_PACKAGES))
OPTIONAL = $(if $(ARCH),$(ARM_PACKAGES),$(call for_goals,$(CROSS_GOALS),$(ARM_PACKAGES))) \
	$(call for_goals,test test-deb,$(VM_PACKAGES))

.PHONY: setup later-goals $(LATER_GOALS)

setup:
	.make/install-packages '$(strip $(REQUIRED))' '$(strip $(OPTIONAL))'

$(LATER_GOALS): later-goals
	@:

later-goals: setup
	$(MAKE) $(LATER_GOALS)
