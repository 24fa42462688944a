#include "core/snapshot/wire.h"

#include <stdarg.h>
#include <stdio.h>

enum { CHECKSUM_AT = 8, LENGTH_AT = 16, IDENTITY_AT = 24, WORD_SIZE = 8 };

static const char magic[WORD_SIZE] = {'S', 'P', 'A', 'R', 'S', 'N', 'A', 'P'};

size_t wire_width(const StateField *field)
{
    if (field->kind == STATE_REAL)
        return WORD_SIZE;
    return field->kind == STATE_REFERENCE ? sizeof(int32_t) : field->size;
}

void wire_put(uint8_t *bytes, size_t width, uint64_t word)
{
    for (size_t i = 0; i < width; i++)
        bytes[i] = (uint8_t)(word >> 8 * i);
}

static uint64_t wire_get(const uint8_t *bytes, size_t width)
{
    uint64_t word = 0;
    for (size_t i = 0; i < width; i++)
        word |= (uint64_t)bytes[i] << 8 * i;
    return word;
}

static uint64_t checksum(const uint8_t *bytes, size_t length)
{
    uint64_t sum = 0;
    for (size_t at = LENGTH_AT; at < length; at += WORD_SIZE)
        sum =
            hash_add(sum, wire_get(bytes + at, length - at < WORD_SIZE ? length - at : WORD_SIZE));
    return hash_scramble(sum);
}

static uint64_t identity(uint64_t stamp)
{
    return hash_add(hash_scramble(stamp), RULES_VERSION);
}

void wire_seal(uint8_t *bytes, size_t length, uint64_t stamp)
{
    memcpy(bytes, magic, sizeof magic);
    wire_put(bytes + LENGTH_AT, WORD_SIZE, length);
    wire_put(bytes + IDENTITY_AT, WORD_SIZE, identity(stamp));
    wire_put(bytes + CHECKSUM_AT, WORD_SIZE, checksum(bytes, length));
}

SnapshotVerdict wire_open(WireReader *reader, uint64_t stamp, const void *bytes, size_t size,
                          SnapshotReason *reason)
{
    const uint8_t *head = bytes;
    reason->text[0] = '\0';
    if (!head || size < WIRE_HEAD_SIZE || memcmp(head, magic, sizeof magic) != 0)
        return snapshot_verdict(SNAPSHOT_DAMAGED, reason,
                                "these bytes do not begin with an export's head");
    const uint64_t length = wire_get(head + LENGTH_AT, WORD_SIZE);
    if (length > size)
        return snapshot_verdict(SNAPSHOT_DAMAGED, reason,
                                "the export is cut short: it has %zu of its %llu bytes", size,
                                (unsigned long long)length);
    if (length < WIRE_HEAD_SIZE ||
        wire_get(head + CHECKSUM_AT, WORD_SIZE) != checksum(head, (size_t)length))
        return snapshot_verdict(SNAPSHOT_DAMAGED, reason, "the export's checksum is wrong");
    if (wire_get(head + IDENTITY_AT, WORD_SIZE) != identity(stamp))
        return snapshot_verdict(
            SNAPSHOT_FOREIGN, reason,
            "the export comes from another release or scenario, or a definition that the "
            "scenario uses has changed");
    *reader = (WireReader){head + WIRE_HEAD_SIZE, head + length};
    return SNAPSHOT_OK;
}

bool wire_take(WireReader *reader, const StateField *field, uint64_t *word)
{
    const size_t width = wire_width(field);
    if ((size_t)(reader->end - reader->next) < width)
        return false;
    *word = wire_get(reader->next, width);
    reader->next += width;
    if (field->kind == STATE_INTEGER || field->kind == STATE_REFERENCE) {
        assert(width > 0 && width <= WORD_SIZE);
        const uint64_t sign = UINT64_C(1) << (8 * width - 1);
        *word = (*word ^ sign) - sign;
    }
    return true;
}

SnapshotVerdict snapshot_verdict(SnapshotVerdict verdict, SnapshotReason *reason,
                                 const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason->text, sizeof reason->text, format, arguments);
    va_end(arguments);
    return verdict;
}
