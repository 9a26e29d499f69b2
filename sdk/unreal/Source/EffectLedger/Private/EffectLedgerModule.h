#pragma once

#include "CoreMinimal.h"
#include "Modules/ModuleManager.h"
#include "effectledger/client.h"

#include <list>

DECLARE_LOG_CATEGORY_EXTERN(LogEffectLedger, Log, All);

/** Owns the clients, since one goes on sending after its world is gone. */
class FEffectLedgerModule : public IModuleInterface
{
public:
	static FEffectLedgerModule& Get() { return FModuleManager::GetModuleChecked<FEffectLedgerModule>("EffectLedger"); }

	/** A client with the project's settings. It lasts for as long as it is held, and then until it has finished. */
	std::shared_ptr<effectledger::Client> OpenClient(const FString& MatchId);

	virtual void ShutdownModule() override;

private:
	std::list<std::shared_ptr<effectledger::Client>> Clients;
};
