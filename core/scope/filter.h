/* A selector's filter: its luck, and its terms, which are the conditions that `and` joins. */
#pragma once

#include "core/scope/scope.h"

/* Each select draws once for each `chance` or `random` in its filter, and each candidate has its
 * own luck from that draw. So it does not matter which candidates are asked, how often or in what
 * order. */
void filter_draw(const Scope *scope, const Expr *filter);
bool filter_passes(Scope *scope, const Expr *filter, Actor *candidate);

/* Whether the two pass the same candidates, but for luck. */
bool filters_alike(const Expr *one, const Expr *other);

/* False if it gives the same for every caster. */
bool filter_reads_caster(const Expr *filter);

/* The rest give no warning, and leave any fault in `scope->expr.faults`. */

bool filter_holds_quietly(Scope *scope, const Expr *term);

/* Reads the terms that depend on the scope's target alone, and so hold for every caster alike. */
bool filter_candidate_terms_hold(Scope *scope, const Expr *filter);

/* Gives a distance from the caster beyond which nobody passes: by a term such as `distance < 5`,
 * or below 0 if a term about the caster alone fails. */
double filter_reach(Scope *scope, const Expr *filter);

/* Whether a term that reads both caster and candidate can leave a trace other than luck. */
bool filter_warns_of_pairs(const Expr *filter);
