/* How many decisions a second self-play trains on one core, with each set of kernels. */
#include "core/learn/stage.h"
#include "tests/support/bench.h"
#include "tests/support/fight.h"
#include "tests/support/files.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

enum { DECISIONS = 400000 };

static double decisions_a_second(const Match *match, const Kernels *kernels)
{
    Region region = {0};
    Pupil pupils[2];
    const Bot *bots[2];
    for (int i = 0; i < 2; i++) {
        if (!pupil_create(&pupils[i], match, &match->actors.items[i], NULL, (uint64_t)i, &region))
            abort();
        pupils[i].bot.network.kernels = pupils[i].critic.kernels = kernels;
        bots[i] = &pupils[i].bot;
    }
    TrainingStage stage = {match, COURSE_SELF_PLAY,       {pupils, 2},
                           bots,  .decisions = DECISIONS, .to = 1};
    const clock_t start = clock();
    if (!stage_train(&stage, &region))
        abort();
    const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    region_free(&region);
    return (double)stage.decided / seconds;
}

int main(void)
{
    json_auto_t *document = fight_parse(file_read("examples/fighter/pack.yaml", NULL));
    Pack *pack = fight_compile(document, "round_one");
    for (int32_t rank = 0; kernels_available(rank); rank++)
        bench_print(text_printf("round_one, %s: decisions a second", kernels_available(rank)->name),
                    decisions_a_second(pack->match, kernels_available(rank)),
                    rank == 0 ? AT_LEAST : NO_BOUND, 80000);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    bench_print("MB at the peak", (double)usage.ru_maxrss / 1024, AT_MOST, 500);
    pack_free(pack);
    return 0;
}
