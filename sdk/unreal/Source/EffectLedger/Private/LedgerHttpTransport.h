#pragma once

#include "CoreMinimal.h"
#include "HttpModule.h"
#include "effectledger/transport.h"

#include <atomic>

/** Sends through the engine's HTTP module, without the game's thread. */
class FLedgerHttpTransport final : public effectledger::Transport
{
public:
	virtual effectledger::Response exchange(const effectledger::Request& Request) override;
	virtual void cancel() override { bCancelled = true; }

private:
	/** Found here, because only the game's thread may load a module. */
	FHttpModule& Http = FHttpModule::Get();
	std::atomic<bool> bCancelled{false};
};
