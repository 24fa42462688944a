/* Which record a thread has found damaged, so that the user can be told what to delete or replace.
 */
#pragma once

typedef struct DamagedRecord {
    char kind[32]; /* A kind of definition, or "models", "simulations" or "studies". */
    char id[1024];
} DamagedRecord;

/* Gives the record at which the thread's last transaction met damage, or null if none is known. */
const DamagedRecord *damage_found(void);

/* The first note stands until it is forgotten. */
void damage_note(const char *kind, const char *id);
void damage_forget(void);
