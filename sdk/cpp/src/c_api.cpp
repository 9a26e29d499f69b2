#include "effectledger/c_api.h"

#include "c_views.h"
#include "effectledger/client.h"
#include "effectledger/curl_transport.h"

namespace effectledger {

namespace {

class CallbackTransport final : public Transport {
public:
    explicit CallbackTransport(const el_options& options) : context_(options.context), exchange_(options.exchange) {}

    Response exchange(const Request& request) override {
        char answer[4096] = "";
        const int status =
            exchange_(context_, request.url.c_str(), std::string(request.token).c_str(), request.body.data(),
                      static_cast<uint32_t>(request.body.size()), answer, sizeof answer - 1);
        return {status, answer};
    }

    void cancel() override {}

private:
    void* context_;
    decltype(el_options::exchange) exchange_;
};

Options optionsFrom(const el_options& from) {
    Options options;
    options.match = viewOf(from.match);
    options.matchPrefix = viewOf(from.match_prefix);
    options.rules = viewOf(from.rules);
    for (uint32_t index = 0; from.health && index < from.health_count; ++index) {
        options.health.emplace_back(viewOf(from.health[index]));
    }
    options.reportsDeaths = from.reports_deaths != 0;
    options.url = viewOf(from.url);
    options.token = viewOf(from.token);
    if (!viewOf(from.folder).empty()) {
        options.folder = from.folder;
    }
    options.bufferBytes = from.buffer_bytes != 0 ? static_cast<std::size_t>(from.buffer_bytes) : options.bufferBytes;
    options.spoolBytes = from.spool_bytes != 0 ? from.spool_bytes : options.spoolBytes;
    options.longFrameSeconds = from.long_frame_seconds > 0 ? from.long_frame_seconds : options.longFrameSeconds;
    if (from.log) {
        options.log = [log = from.log, context = from.context](Severity severity, std::string_view message) {
            log(context, severity == Severity::Problem ? 1 : 0, std::string(message).c_str());
        };
    }
#ifdef EFFECTLEDGER_HAS_CURL
    options.transport = makeCurlTransport(std::string(viewOf(from.ca_file)));
#endif
    if (from.exchange) {
        options.transport = std::make_shared<CallbackTransport>(from);
    }
    return options;
}

} // namespace

} // namespace effectledger

struct el_client {
    effectledger::Client client;
    effectledger::CViews views;
};

el_client* el_open(const el_options* options) {
    return new el_client{effectledger::Client(effectledger::optionsFrom(options ? *options : el_options{})), {}};
}

void el_close(el_client* client) {
    delete client;
}

void el_describe(el_client* client, const el_actor* actor) {
    if (client && actor) {
        client->client.describe(client->views.reset().of(*actor));
    }
}

void el_identified(el_client* client, const char* actor, const char* player) {
    if (client) {
        client->client.identified(effectledger::viewOf(actor), effectledger::viewOf(player));
    }
}

void el_despawned(el_client* client, const char* actor) {
    if (client) {
        client->client.despawned(effectledger::viewOf(actor));
    }
}

void el_applying(el_client* client, const char* target, const char* effect) {
    if (client) {
        client->client.applying(effectledger::viewOf(target), effectledger::viewOf(effect));
    }
}

void el_applied(el_client* client, const char* target, const el_effect* effect) {
    if (client && effect) {
        client->client.applied(effectledger::viewOf(target), client->views.reset().of(*effect));
    }
}

void el_ticked(el_client* client, const char* target, const el_effect* effect) {
    if (client && effect) {
        client->client.ticked(effectledger::viewOf(target), client->views.reset().of(*effect));
    }
}

void el_revised(el_client* client, const char* target, const el_effect* effect) {
    if (client && effect) {
        client->client.revised(effectledger::viewOf(target), client->views.reset().of(*effect));
    }
}

void el_stacks_changed(el_client* client, const char* target, uint64_t handle, int32_t stack_count) {
    if (client) {
        client->client.stacksChanged(effectledger::viewOf(target), handle, stack_count);
    }
}

void el_time_changed(el_client* client, const char* target, uint64_t handle, float remaining_seconds) {
    if (client) {
        client->client.timeChanged(effectledger::viewOf(target), handle, remaining_seconds);
    }
}

void el_inhibition_changed(el_client* client, const char* target, uint64_t handle, int32_t inhibited) {
    if (client) {
        client->client.inhibitionChanged(effectledger::viewOf(target), handle, inhibited != 0);
    }
}

void el_removed(el_client* client, const char* target, uint64_t handle, int32_t premature) {
    if (client) {
        client->client.removed(effectledger::viewOf(target), handle, premature != 0);
    }
}

void el_value_changed(el_client* client, const char* actor, const char* attribute, float base, float current) {
    if (client) {
        client->client.valueChanged(effectledger::viewOf(actor), {effectledger::viewOf(attribute), base, current});
    }
}

void el_changed_by_game(el_client* client, const char* actor, const char* reason) {
    if (client) {
        client->client.changedByGame(effectledger::viewOf(actor), effectledger::viewOf(reason));
    }
}

void el_tags_changed(el_client* client, const char* actor, const char* const* tags, uint32_t count) {
    if (client) {
        client->client.tagsChanged(effectledger::viewOf(actor), client->views.reset().names(tags, count));
    }
}

void el_abilities_changed(el_client* client, const char* actor, const char* const* abilities, uint32_t count) {
    if (client) {
        client->client.abilitiesChanged(effectledger::viewOf(actor), client->views.reset().names(abilities, count));
    }
}

void el_committed(el_client* client, const char* actor, const char* ability, float level) {
    if (client) {
        client->client.committed(effectledger::viewOf(actor), effectledger::viewOf(ability), level);
    }
}

void el_signalled(el_client* client, const char* actor, const char* signal, const char* source) {
    if (client) {
        client->client.signalled(effectledger::viewOf(actor), effectledger::viewOf(signal),
                                 effectledger::viewOf(source));
    }
}

void el_end(el_client* client, const char* outcome) {
    if (client) {
        client->client.end(effectledger::viewOf(outcome));
    }
}

int32_t el_end_frame(el_client* client, double seconds) {
    return client && client->client.endFrame(seconds) ? 1 : 0;
}

int32_t el_wait_until_delivered(el_client* client, double seconds) {
    return client && client->client.waitUntilDelivered(seconds) ? 1 : 0;
}

int32_t el_finished(const el_client* client) {
    return !client || client->client.finished() ? 1 : 0;
}

const char* el_match(const el_client* client) {
    return client ? client->client.match().c_str() : "";
}

el_statistics el_get_statistics(const el_client* client) {
    const effectledger::Statistics from = client ? client->client.statistics() : effectledger::Statistics{};
    return {from.commandsWritten, from.bytesWaiting, from.framesDropped, from.commandsDropped};
}
