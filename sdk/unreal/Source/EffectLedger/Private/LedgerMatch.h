#pragma once

#include "CoreMinimal.h"
#include "LedgerComponent.h"

/** One match: its client, its clock, and the components in it. */
class FLedgerMatch
{
public:
	FLedgerMatch(UWorld& InWorld, const FString& MatchId, const TMap<FObjectKey, FString>& InPlayerIds);

	void EndFrame();
	void LookForComponentsSoon() { bLookForComponents = true; }
	/** Begins to record a component, unless it is recorded already or is not in play. */
	void Record(UAbilitySystemComponent* Component);

	/** Null for a component that is not recorded. */
	FLedgerComponent* Find(const UAbilitySystemComponent* Component) const;
	FString PlayerIdOf(const UAbilitySystemComponent& Component) const;
	double WorldSeconds() const;
	effectledger::Client& Client() const { return *LedgerClient; }

	FLedgerNames Names;

private:
	void RecordAll();
	/** Null if it is not to be recorded. */
	FLedgerComponent* Add(UAbilitySystemComponent* Component);

	UWorld& World;
	const TMap<FObjectKey, FString>& PlayerIds;
	std::shared_ptr<effectledger::Client> LedgerClient;
	TMap<FObjectKey, TSharedPtr<FLedgerComponent>> Components;
	const double StartSeconds;
	double NextSweepSeconds = 0;
	bool bLookForComponents = false;
	int32 RecordedCount = 0;
};
