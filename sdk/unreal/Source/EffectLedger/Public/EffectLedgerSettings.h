#pragma once

#include "CoreMinimal.h"
#include "Engine/DeveloperSettings.h"
#include "EffectLedgerSettings.generated.h"

/** The token is not here, because these settings ship with the game. Give the server LEDGER_TOKEN. */
UCLASS(Config = Game, DefaultConfig, meta = (DisplayName = "Effect Ledger"))
class EFFECTLEDGER_API UEffectLedgerSettings : public UDeveloperSettings
{
	GENERATED_BODY()

public:
	/** Such as http://127.0.0.1:8080. LEDGER_URL overrides it. If empty, matches are files in Saved/EffectLedger. */
	UPROPERTY(Config, EditAnywhere, Category = "Ledger")
	FString Url;

	/** The name of published rules, to check each match against as it is played. */
	UPROPERTY(Config, EditAnywhere, Category = "Ledger")
	FString Rules;

	/** The attributes whose loss is damage, outermost first. If empty, Health. */
	UPROPERTY(Config, EditAnywhere, Category = "Ledger")
	TArray<FString> HealthAttributes;

	/** Names that several attribute sets use. Each is sent as Set_Name. The importer reads this list too. */
	UPROPERTY(Config, EditAnywhere, Category = "Ledger")
	TArray<FString> SharedAttributeNames;

	/** Whether a match begins with play. If not, call Start Match. */
	UPROPERTY(Config, EditAnywhere, Category = "Recording")
	bool bStartWithPlay = true;

	/** Dedicated servers and Play In Editor always record. This adds listen servers and standalone games. */
	UPROPERTY(Config, EditAnywhere, Category = "Recording")
	bool bRecordOnPlayersMachines = false;

	/** The most disk for commands that the ledger has yet to take. */
	UPROPERTY(Config, EditAnywhere, Category = "Recording", meta = (ClampMin = 1))
	int32 SpoolMegabytes = 1024;

	/** Memory for frames on their way to the disk. It must hold a description of every component at once. */
	UPROPERTY(Config, EditAnywhere, Category = "Recording", meta = (ClampMin = 1))
	int32 BufferMegabytes = 8;
};
