# The program's core is compiled twice: first to count which branches the example fights take, and
# then with those counts. The benchmark's fights are no part of this.

PROFILE := $(OUT)/profile
CORE_SOURCES := $(filter core/%,$(SOURCES))
COUNTING_OBJECTS := $(CORE_SOURCES:%.c=$(PROFILE)/%.counting.o)
PROFILED_OBJECTS := $(CORE_SOURCES:%.c=$(PROFILE)/%.o)
PRACTICE := starter/duel starter/skirmish fighter/round_one moba/bramm_vs_issa moba/oru_vs_nym \
            moba/river_fight action/obstacle_course action/every_reaction

# gcc finds a file's counts by this name, so both compilations must give the same.
compile_core = $(filter-out $(CCACHE),$(COMPILE)) $(CORE_FLAGS) -dumpbase $(PROFILE)/$* -c $< -o $@

# The plain object stands for the source's headers and the flags.
$(COUNTING_OBJECTS): $(PROFILE)/%.counting.o: %.c $(OUT)/%.o
	@mkdir -p $(@D); $(compile_core) -fno-lto -fprofile-generate

$(PROFILE)/counted: $(COUNTING_OBJECTS) | $(OUT)/service.a $(OUT)/api.a
	$(call say,RUN,the example fights) $(LINK) -fno-lto -fprofile-generate $^ \
	    $(OUT)/service.a $(OUT)/api.a $(LDLIBS) -o $(PROFILE)/spar
	@find $(PROFILE) -name '*.gcda' -delete
	@(for fight in $(PRACTICE); do \
	    set -- examples/$${fight%/*}/pack.yaml --scenario $${fight#*/}; \
	    $(PROFILE)/spar run "$$@" && $(PROFILE)/spar balance "$$@" --runs 30 --threads 1 || exit; \
	done) >$(PROFILE)/log 2>&1 || { tail $(PROFILE)/log; exit 1; }
	@touch $@

$(PROFILED_OBJECTS): $(PROFILE)/%.o: %.c $(PROFILE)/counted
	@$(compile_core) -fprofile-use -fprofile-partial-training

$(PROFILE)/core.a: $(PROFILED_OBJECTS)
