#include "service/stream/feed.h"
#include "tests/support/test.h"

static Buffer message;

static const char *next_of(Channel *channel)
{
    double due = 0;
    buffer_free(&message);
    return channel->next(channel, &message, &due) ? message.bytes : NULL;
}

/* Through a socket, the system's buffers would hold megabytes before the feed saw a stall. */
static void a_reader_that_falls_too_far_behind_is_told_of_the_gap(void **state)
{
    (void)state;
    Hub *hub = hub_start();
    Feed *feed = feed_create(hub, "data");
    Channel *just_in_time = feed_channel(feed), *late = feed_channel(feed);
    assert_contains(next_of(just_in_time), "hello");
    assert_contains(next_of(late), "hello");
    for (int i = 1; i <= 1024; i++)
        feed_publish_deleted(feed, "models", json_sprintf("%d", i));
    assert_contains(next_of(just_in_time), "\"1\"");

    feed_publish_deleted(feed, "models", json_string("one too many"));
    assert_contains(next_of(just_in_time), "\"2\"");
    assert_contains(next_of(late), "gap");
    assert_null(next_of(late));
    feed_publish_deleted(feed, "models", json_string("after"));
    assert_contains(next_of(late), "after");

    just_in_time->close(just_in_time);
    late->close(late);
    hub_stop(hub);
    feed_free(feed);
    hub_free(hub);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reader_that_falls_too_far_behind_is_told_of_the_gap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
