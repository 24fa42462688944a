/* A clip's bones. */
#pragma once

#include "api/pack/records/common.h"

extern const FieldType FIELD_BONE; /* BoneName */
extern const Record bone_key_record;

/* Gives the clip the bones of `entries`, each a list of bone_key_record. */
void bones_keep(Reader *reader, Entries entries, Clip *clip);
