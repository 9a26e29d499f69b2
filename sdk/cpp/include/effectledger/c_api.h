/* The client for C, and for whatever can call C. client.h says what each call means.
 *
 * Text is UTF-8 and ends in a zero; NULL is the same as "". A list whose pointer is NULL is unknown. Flags are int32_t,
 * so that no binding has to guess the size of a bool. Every call does nothing if the client is NULL. */
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct el_client el_client;

enum { EL_ADD_BASE, EL_MULTIPLY_ADDITIVE, EL_DIVIDE_ADDITIVE, EL_MULTIPLY_COMPOUND, EL_ADD_FINAL, EL_OVERRIDE };

typedef struct el_value {
    const char* attribute;
    float base;
    float current;
} el_value;

typedef struct el_modifier {
    const char* attribute;
    float magnitude;
    int32_t op;
    int32_t channel;
} el_modifier;

typedef struct el_set_by_caller {
    const char* key;
    float value;
} el_set_by_caller;

/* Start from zeros: a NULL level and a stack count of 0 mean 1, and any other NULL number is left out. */
typedef struct el_effect {
    const char* name;
    const char* source;
    const char* ability;
    const float* level;
    const el_set_by_caller* set_by_caller;
    uint32_t set_by_caller_count;
    const char* const* tags;
    uint32_t tag_count;
    const el_modifier* modifiers;
    uint32_t modifier_count;
    const el_modifier* writes;
    uint32_t write_count;
    const float* damage;
    const float* healing;
    const float* absorbed;
    uint64_t handle;
    float duration;
    const float* remaining;
    float period;
    int32_t stack_count;
    int32_t inhibited;
    const char* const* granted_tags;
    uint32_t granted_tag_count;
} el_effect;

typedef struct el_actor {
    const char* id;
    const char* player;
    const char* name;
    const char* archetype;
    const el_value* values;
    uint32_t value_count;
    const char* const* tags;
    uint32_t tag_count;
    const char* const* abilities;
    uint32_t ability_count;
    const el_effect* effects;
    uint32_t effect_count;
} el_actor;

/* Start from zeros, which mean the defaults. */
typedef struct el_options {
    const char* match;
    const char* rules;
    const char* const* health;
    uint32_t health_count;
    int32_t reports_deaths;
    const char* url;
    const char* token;
    const char* folder;
    uint64_t buffer_bytes;
    uint64_t spool_bytes;
    double long_frame_seconds;
    /* Passed to the two functions below, which are called on the client's threads. */
    void* context;
    void (*log)(void* context, int32_t is_problem, const char* message);
    /* In place of libcurl: one HTTP exchange as in transport.h, with a timeout of its own. It returns the status, and
     * writes as much of the answer as fits, ending in a zero. */
    int32_t (*exchange)(void* context, const char* url, const char* token, const char* body, uint32_t body_size,
                        char* answer, uint32_t answer_size);
    /* For libcurl and https: the path of a private CA's certificate, in PEM. */
    const char* ca_file;
    const char* match_prefix;
} el_options;

typedef struct el_statistics {
    uint64_t commands_written;
    uint64_t bytes_waiting;
    uint64_t frames_dropped;
    uint64_t commands_dropped;
} el_statistics;

el_client* el_open(const el_options* options);
void el_close(el_client* client);

void el_describe(el_client* client, const el_actor* actor);
void el_identified(el_client* client, const char* actor, const char* player);
void el_despawned(el_client* client, const char* actor);

void el_applying(el_client* client, const char* target, const char* effect);
void el_applied(el_client* client, const char* target, const el_effect* effect);
void el_ticked(el_client* client, const char* target, const el_effect* effect);
void el_revised(el_client* client, const char* target, const el_effect* effect);
void el_stacks_changed(el_client* client, const char* target, uint64_t handle, int32_t stack_count);
void el_time_changed(el_client* client, const char* target, uint64_t handle, float remaining_seconds);
void el_inhibition_changed(el_client* client, const char* target, uint64_t handle, int32_t inhibited);
void el_removed(el_client* client, const char* target, uint64_t handle, int32_t premature);

void el_value_changed(el_client* client, const char* actor, const char* attribute, float base, float current);
void el_changed_by_game(el_client* client, const char* actor, const char* reason);
void el_tags_changed(el_client* client, const char* actor, const char* const* tags, uint32_t count);
void el_abilities_changed(el_client* client, const char* actor, const char* const* abilities, uint32_t count);
void el_committed(el_client* client, const char* actor, const char* ability, float level);
void el_signalled(el_client* client, const char* actor, const char* signal, const char* source);

/* Returns 1 when every actor must be described again. */
int32_t el_end_frame(el_client* client, double seconds);
void el_end(el_client* client, const char* outcome);
int32_t el_wait_until_delivered(el_client* client, double seconds);
int32_t el_finished(const el_client* client);

/* Valid until el_close. */
const char* el_match(const el_client* client);
el_statistics el_get_statistics(const el_client* client);

#ifdef __cplusplus
}
#endif
