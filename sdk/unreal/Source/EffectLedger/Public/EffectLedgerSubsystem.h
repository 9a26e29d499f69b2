#pragma once

#include "CoreMinimal.h"
#include "Engine/EngineBaseTypes.h"
#include "Subsystems/WorldSubsystem.h"
#include "UObject/ObjectKey.h"
#include "EffectLedgerSubsystem.generated.h"

class AActor;
class FLedgerMatch;
class ULevel;

/** Records every Ability System Component of a server's world. On a client its calls do nothing. */
UCLASS()
class EFFECTLEDGER_API UEffectLedgerSubsystem : public UWorldSubsystem
{
	GENERATED_BODY()

public:
	/** Begins a match as this frame ends, in place of any under way. The id must be unique; if empty, one is made. */
	UFUNCTION(BlueprintCallable, Category = "Effect Ledger")
	void StartMatch(const FString& MatchId);

	/** Ends the match as this frame ends, so that the blow that decided it is in it. */
	UFUNCTION(BlueprintCallable, Category = "Effect Ledger")
	void EndMatch(const FString& Result);

	/** Empty while no match is under way. */
	UFUNCTION(BlueprintPure, Category = "Effect Ledger")
	FString GetMatchId() const;

	/** Gives an actor's component an id that is the same across matches, in place of its player's online id. */
	UFUNCTION(BlueprintCallable, Category = "Effect Ledger")
	void SetPlayerId(AActor* Actor, const FString& PlayerId);

	/** Names the reason, such as "respawn", for which game code sets an actor's attributes in this frame. */
	UFUNCTION(BlueprintCallable, Category = "Effect Ledger")
	void ExplainChange(AActor* Actor, const FString& Reason);

	virtual void OnWorldBeginPlay(UWorld& InWorld) override;
	virtual void Deinitialize() override;

private:
	void OnActorSpawned(AActor* Actor);
	void OnLevelAdded(ULevel* Level, UWorld* InWorld);
	void OnFrameEnd(UWorld* InWorld, ELevelTick TickType, float DeltaSeconds);
	void FinishMatch();

	TSharedPtr<FLedgerMatch> Match;
	TOptional<FString> NextMatchId;
	TOptional<FString> PendingResult;
	/** By component. They outlast a match. */
	TMap<FObjectKey, FString> PlayerIds;
};
