/* A bot's weights are most of every pack that has the bot, so simulations and studies share them.
 *
 * A document with long weights is stored as [document, places], with null in place of each. A place
 * is the hash of its weights, and then the keys and indexes that lead to it. The table `weights`
 * has each text once, for as long as `weight_uses` names a row that has it. */
#pragma once

#include "service/store/transaction.h"

/* A document as it is stored, and the weights that were taken out of it. */
typedef struct PackedDocument {
    Buffer bytes;
    json_t *weights; /* A list of [hash, text]. */
} PackedDocument;

PackedDocument weights_pack(const json_t *document);
void packed_document_free(PackedDocument *packed);

/* Stores the weights for a row of "simulations" or "studies", unless they are there already. */
void weights_keep(Transaction *transaction, const char *kind, int64_t id,
                  const PackedDocument *packed);

/* Like transaction_document, with the weights put back. */
json_t *weights_document(Transaction *transaction, const char *kind, const char *sql, int64_t id);
