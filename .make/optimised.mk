# The program that is served, installed and measured. It shares the plain build's api and service,
# and has a core without assertions. That core is compiled twice: first to count which branches the
# example fights take, and then with those counts and link-time optimisation. The benchmark's
# fights are no part of the count.

LTO ?= 1
OPTIMISED := build/optimised
COUNTING_OBJECTS := $(CORE_SOURCES:%.c=$(OPTIMISED)/%.counting.o)
OPTIMISED_OBJECTS := $(CORE_SOURCES:%.c=$(OPTIMISED)/%.o)
UPPER_LAYERS := $(filter-out %/core.a,$(LAYERS))
OPTIMISED_LAYERS := $(UPPER_LAYERS) $(OPTIMISED)/core.a
TRAINING_FIGHTS := starter/duel starter/skirmish fighter/round_one moba/bramm_vs_issa \
                   moba/oru_vs_nym moba/river_fight action/obstacle_course action/every_reaction \
                   action/five_ghouls
# The examples play with human timing in an arena, but a new pack has neither.
PLAIN_FIGHT := examples/starter/pack.yaml --scenario duel --set '/scenario/arena={}' \
               $(foreach actor,0 1,--set /scenario/actors/$(actor)/reaction_time=0 \
                                   --set /scenario/actors/$(actor)/think_every=1)

# Such players keep to a way round a wall by other code than slow ones do.
PLAIN_DETOUR := examples/starter/pack.yaml --scenario skirmish \
                --set '/scenario/arena={"solids":[{"kind":"box","min":[-6,0,-1],"max":[6,3,1]}]}' \
                $(foreach actor,0 1 2 3 4 5,--set /scenario/actors/$(actor)/reaction_time=0 \
                                            --set /scenario/actors/$(actor)/think_every=1)

# Another compiler may lack these options, or build for a machine whose programs do not run here.
ifeq ($(LTO) $(origin CC),1 default)
PROFILE_FLAGS := -flto -fprofile-use -fprofile-partial-training
# A crowd takes most of the counts, so more than the usual 99% of them must count as hot.
LTO_LINK := -flto=auto $(FAST_CORE_FLAGS) --param hot-bb-count-ws-permille=999
$(OPTIMISED_OBJECTS): $(OPTIMISED)/counted
endif

# gcc finds a file's counts by the name after -dumpbase, so both compilations give the same one.
compile_core = $(filter-out $(CCACHE),$(COMPILE)) $(FAST_CORE_FLAGS) -c $< -o $@ \
               $(if $(PROFILE_FLAGS),-dumpbase $(OPTIMISED)/$*)

.PHONY: optimised

$(OPTIMISED)/compile.flags: always
	$(call remember,$(FAST_CORE_FLAGS) $(PROFILE_FLAGS) $(OUT) $(filter-out $(CCACHE),$(COMPILE)))

$(COUNTING_OBJECTS): $(OPTIMISED)/%.counting.o: %.c $(OPTIMISED)/compile.flags | need-compiler
	@mkdir -p $(@D); $(compile_core) -MMD -MP -fprofile-generate

$(OPTIMISED)/counted: $(COUNTING_OBJECTS) | $(UPPER_LAYERS)
	$(call say,RUN,the example fights) $(LINK) -fprofile-generate $^ \
	    $(UPPER_LAYERS) $(LDLIBS) -o $(OPTIMISED)/counting
	@find $(OPTIMISED) -name '*.gcda' -delete
	@(for fight in $(TRAINING_FIGHTS); do \
	    set -- examples/$${fight%/*}/pack.yaml --scenario $${fight#*/}; \
	    $(OPTIMISED)/counting run "$$@" && \
	        $(OPTIMISED)/counting balance "$$@" --runs 30 --threads 1 || exit; \
	done; $(OPTIMISED)/counting balance $(PLAIN_FIGHT) --runs 300 --threads 1 && \
	    $(OPTIMISED)/counting balance $(PLAIN_DETOUR) --runs 30 --threads 1) \
	    >$(OPTIMISED)/log 2>&1 || { tail $(OPTIMISED)/log; exit 1; }
	@touch $@

$(OPTIMISED_OBJECTS): $(OPTIMISED)/%.o: %.c $(OPTIMISED)/compile.flags | need-compiler
	@mkdir -p $(@D); $(compile_core) -MMD -MP $(PROFILE_FLAGS)

$(OPTIMISED)/core.a: $(OPTIMISED_OBJECTS)

$(OPTIMISED)/spar: $(OPTIMISED_LAYERS) $(OUT)/link.flags
	$(call say,LD) $(LINK) $(LTO_LINK) $(OPTIMISED_LAYERS) $(LDLIBS) -o $@

optimised: $(OPTIMISED)/spar
	$(copy_program)

-include $(COUNTING_OBJECTS:.o=.d) $(OPTIMISED_OBJECTS:.o=.d)
