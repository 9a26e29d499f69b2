#include "EffectLedgerSubsystem.h"

#include "AbilitySystemGlobals.h"
#include "EffectLedgerSettings.h"
#include "Engine/World.h"
#include "LedgerMatch.h"

void UEffectLedgerSubsystem::OnWorldBeginPlay(UWorld& InWorld)
{
	Super::OnWorldBeginPlay(InWorld);
	const UEffectLedgerSettings* Settings = GetDefault<UEffectLedgerSettings>();
	const ENetMode NetMode = InWorld.GetNetMode();
	const bool bWanted =
	    NetMode == NM_DedicatedServer || InWorld.IsPlayInEditor() || Settings->bRecordOnPlayersMachines;
	if (NetMode == NM_Client || !bWanted)
	{
		return;
	}
	// The world and its handlers go when this subsystem does.
	InWorld.AddOnActorSpawnedHandler(
	    FOnActorSpawned::FDelegate::CreateUObject(this, &UEffectLedgerSubsystem::OnActorSpawned));
	FWorldDelegates::LevelAddedToWorld.AddUObject(this, &UEffectLedgerSubsystem::OnLevelAdded);
	FWorldDelegates::OnWorldPostActorTick.AddUObject(this, &UEffectLedgerSubsystem::OnFrameEnd);
	if (Settings->bStartWithPlay && !NextMatchId.IsSet())
	{
		NextMatchId = FString();
	}
}

void UEffectLedgerSubsystem::Deinitialize()
{
	FWorldDelegates::LevelAddedToWorld.RemoveAll(this);
	FWorldDelegates::OnWorldPostActorTick.RemoveAll(this);
	FinishMatch();
	Super::Deinitialize();
}

void UEffectLedgerSubsystem::StartMatch(const FString& MatchId)
{
	NextMatchId = MatchId;
}

void UEffectLedgerSubsystem::EndMatch(const FString& Result)
{
	PendingResult = Result;
	NextMatchId.Reset();
}

FString UEffectLedgerSubsystem::GetMatchId() const
{
	return Match.IsValid() ? FString(UTF8_TO_TCHAR(Match->Client().match().c_str())) : FString();
}

void UEffectLedgerSubsystem::SetPlayerId(AActor* Actor, const FString& PlayerId)
{
	if (const UAbilitySystemComponent* Component =
	        UAbilitySystemGlobals::GetAbilitySystemComponentFromActor(Actor, true))
	{
		PlayerIds.Add(FObjectKey(Component), PlayerId);
		if (const FLedgerComponent* Recorded = Match.IsValid() ? Match->Find(Component) : nullptr)
		{
			Match->Client().identified(Recorded->Id, LedgerUtf8(PlayerId));
		}
	}
}

void UEffectLedgerSubsystem::ExplainChange(AActor* Actor, const FString& Reason)
{
	const UAbilitySystemComponent* Component = UAbilitySystemGlobals::GetAbilitySystemComponentFromActor(Actor, true);
	if (FLedgerComponent* Recorded = Match.IsValid() ? Match->Find(Component) : nullptr)
	{
		Match->Client().changedByGame(Recorded->Id, LedgerUtf8(Reason));
		Recorded->bExplained = true;
	}
}

void UEffectLedgerSubsystem::OnActorSpawned(AActor* Actor)
{
	if (Match.IsValid() && Actor->FindComponentByClass<UAbilitySystemComponent>() != nullptr)
	{
		Match->LookForComponentsSoon();
	}
}

void UEffectLedgerSubsystem::OnLevelAdded(ULevel*, UWorld* InWorld)
{
	if (Match.IsValid() && InWorld == GetWorld())
	{
		Match->LookForComponentsSoon();
	}
}

void UEffectLedgerSubsystem::OnFrameEnd(UWorld* InWorld, ELevelTick, float)
{
	if (InWorld != GetWorld())
	{
		return;
	}
	if (Match.IsValid())
	{
		Match->EndFrame();
	}
	if (PendingResult.IsSet() || NextMatchId.IsSet())
	{
		FinishMatch();
	}
	if (NextMatchId.IsSet())
	{
		Match = MakeShared<FLedgerMatch>(*InWorld, NextMatchId.GetValue(), PlayerIds);
		NextMatchId.Reset();
		Match->EndFrame();
	}
}

void UEffectLedgerSubsystem::FinishMatch()
{
	if (Match.IsValid())
	{
		Match->Client().end(LedgerUtf8(PendingResult.Get(FString())));
		Match.Reset();
	}
	PendingResult.Reset();
}
