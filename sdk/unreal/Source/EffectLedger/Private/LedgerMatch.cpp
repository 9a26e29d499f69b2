#include "LedgerMatch.h"

#include "EffectLedgerModule.h"
#include "Engine/World.h"
#include "GameFramework/Pawn.h"
#include "GameFramework/PlayerState.h"
#include "UObject/UObjectIterator.h"

FLedgerMatch::FLedgerMatch(UWorld& InWorld, const FString& MatchId, const TMap<FObjectKey, FString>& InPlayerIds)
    : World(InWorld), PlayerIds(InPlayerIds), LedgerClient(FEffectLedgerModule::Get().OpenClient(MatchId)),
      StartSeconds(InWorld.GetTimeSeconds())
{
}

void FLedgerMatch::EndFrame()
{
	const double Seconds = WorldSeconds() - StartSeconds;
	const bool bSweep = Seconds >= NextSweepSeconds;
	if (bSweep)
	{
		NextSweepSeconds = Seconds + 1;
	}
	for (auto Entry = Components.CreateIterator(); Entry; ++Entry)
	{
		if (!Entry.Value()->IsInPlay())
		{
			Client().despawned(Entry.Value()->Id);
			Entry.RemoveCurrent();
			continue;
		}
		Entry.Value()->ReportRevisions();
		if (bSweep || Entry.Value()->bExplained)
		{
			Entry.Value()->ReportWhatHasNoCallback();
		}
	}
	if (bSweep || bLookForComponents)
	{
		bLookForComponents = false;
		RecordAll();
	}
	if (Client().endFrame(Seconds))
	{
		for (const auto& Entry : Components)
		{
			Entry.Value->Describe();
		}
	}
}

void FLedgerMatch::Record(UAbilitySystemComponent* Component)
{
	if (FLedgerComponent* Added = Add(Component))
	{
		Added->Bind();
	}
}

void FLedgerMatch::RecordAll()
{
	// All get their ids first, since one may hold an effect whose source is another.
	TArray<FLedgerComponent*> AllAdded;
	for (TObjectIterator<UAbilitySystemComponent> Component; Component; ++Component)
	{
		if (FLedgerComponent* Added = Add(*Component))
		{
			AllAdded.Add(Added);
		}
	}
	for (FLedgerComponent* Added : AllAdded)
	{
		Added->Bind();
	}
}

FLedgerComponent* FLedgerMatch::Add(UAbilitySystemComponent* Component)
{
	if (!Component || Find(Component) || Component->GetWorld() != &World || !Component->HasBegunPlay())
	{
		return nullptr;
	}
	// Names of actors come round again, and repeat across levels.
	const std::string Id = LedgerUtf8(Component->GetOwner()->GetName()) + '#' + std::to_string(++RecordedCount);
	return Components.Add(FObjectKey(Component), MakeShared<FLedgerComponent>(*this, *Component, Id)).Get();
}

FLedgerComponent* FLedgerMatch::Find(const UAbilitySystemComponent* Component) const
{
	const TSharedPtr<FLedgerComponent>* Recorded = Components.Find(FObjectKey(Component));
	return Recorded ? Recorded->Get() : nullptr;
}

FString FLedgerMatch::PlayerIdOf(const UAbilitySystemComponent& Component) const
{
	if (const FString* Given = PlayerIds.Find(FObjectKey(&Component)))
	{
		return *Given;
	}
	const APawn* Pawn = Cast<APawn>(Component.GetOwner());
	const APlayerState* Player = Pawn ? Pawn->GetPlayerState() : Cast<APlayerState>(Component.GetOwner());
	return Player && Player->GetUniqueId().IsValid() ? Player->GetUniqueId().ToString() : FString();
}

double FLedgerMatch::WorldSeconds() const
{
	return World.GetTimeSeconds();
}
