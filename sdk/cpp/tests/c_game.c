#include "effectledger/c_api.h"

#include <stddef.h>

/* Makes every call of the C interface. Returns how many commands were written, or 0 if they were not delivered. */
uint64_t play_in_c(const el_options* options) {
    const el_value values[] = {{"Health", 100, 100}, {"Speed", 600, 300}};
    const el_modifier halves[] = {{"Speed", 0.5F, EL_MULTIPLY_ADDITIVE, 1}};
    const el_modifier hurts[] = {{"Health", -5, EL_ADD_BASE, 0}};
    const el_set_by_caller power[] = {{"Data.Power", 2}};
    const char* const slowed[] = {"Slowed"};
    const char* const tags[] = {"Slowed", "Wet"};
    const char* const abilities[] = {"Bolt"};
    const float left = 1.5F;
    const float dealt = 8;
    const float novice = 0;
    const float adept = 2;
    const el_effect slow = {.name = "Slow",
                            .handle = 7,
                            .duration = 2,
                            .remaining = &left,
                            .modifiers = halves,
                            .modifier_count = 1,
                            .granted_tags = slowed,
                            .granted_tag_count = 1};
    const el_effect shot = {.name = "Shot",
                            .source = "elf",
                            .level = &novice,
                            .set_by_caller = power,
                            .set_by_caller_count = 1,
                            .writes = hurts,
                            .write_count = 1,
                            .damage = &dealt};
    const el_effect tick = {.handle = 7};
    const el_effect stronger = {.handle = 7, .level = &adept};
    const el_actor orc = {.id = "orc",
                          .name = "Orc",
                          .values = values,
                          .value_count = 2,
                          .tags = slowed,
                          .tag_count = 1,
                          .effects = &slow,
                          .effect_count = 1};

    el_client* client = el_open(options);
    el_describe(client, &orc);
    el_identified(client, "orc", "p-1");
    el_applying(client, "orc", "Shot");
    el_value_changed(client, "orc", "Health", 95, 95);
    el_applied(client, "orc", &shot);
    el_ticked(client, "orc", &tick);
    el_revised(client, "orc", &stronger);
    el_stacks_changed(client, "orc", 7, 2);
    el_time_changed(client, "orc", 7, 1);
    el_tags_changed(client, "orc", tags, 2);
    el_inhibition_changed(client, "orc", 7, 1);
    el_removed(client, "orc", 7, 1);
    el_value_changed(client, "orc", "Health", 1, 1);
    el_changed_by_game(client, "orc", "fall");
    el_abilities_changed(client, "orc", abilities, 1);
    el_committed(client, "orc", "Bolt", 2);
    el_signalled(client, "orc", "Event.Death", NULL);
    el_despawned(client, "orc");
    el_applied(client, "orc", NULL);
    el_despawned(NULL, "orc");
    el_end_frame(client, 0.25);
    el_end(client, el_match(client));
    const uint64_t written = el_wait_until_delivered(client, 60) ? el_get_statistics(client).commands_written : 0;
    const int32_t finished = el_finished(client);
    el_close(client);
    return finished ? written : 0;
}
