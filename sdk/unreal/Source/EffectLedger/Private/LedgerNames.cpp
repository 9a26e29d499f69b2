#include "LedgerNames.h"

#include "Abilities/GameplayAbility.h"
#include "AssetRegistry/AssetRegistryModule.h"
#include "EffectLedgerModule.h"
#include "EffectLedgerSettings.h"
#include "GameplayEffect.h"

static bool IsNativeLedgerPath(const FTopLevelAssetPath& Path)
{
	return Path.GetPackageName().ToString().StartsWith(TEXT("/Script/"));
}

static FString ShortLedgerName(const FTopLevelAssetPath& Path)
{
	FString Name = Path.GetAssetName().ToString();
	if (!IsNativeLedgerPath(Path))
	{
		Name.RemoveFromEnd(TEXT("_C"));
	}
	return Name;
}

static TMap<FName, int32> CountLedgerBlueprints(const UClass* Base)
{
	TSet<FTopLevelAssetPath> Derived;
	IAssetRegistry& Registry = FModuleManager::LoadModuleChecked<FAssetRegistryModule>("AssetRegistry").Get();
	Registry.GetDerivedClassNames({Base->GetClassPathName()}, {}, Derived);
	TMap<FName, int32> Counts;
	for (const FTopLevelAssetPath& Path : Derived)
	{
		if (!IsNativeLedgerPath(Path))
		{
			++Counts.FindOrAdd(FName(*ShortLedgerName(Path)));
		}
	}
	return Counts;
}

FLedgerNames::FLedgerNames()
    : EffectBlueprints(CountLedgerBlueprints(UGameplayEffect::StaticClass())),
      AbilityBlueprints(CountLedgerBlueprints(UGameplayAbility::StaticClass()))
{
}

std::string_view FLedgerNames::Of(FName Name)
{
	const std::string_view* Known = ByName.Find(Name);
	return Known ? *Known : ByName.Add(Name, Keep(Name.ToString()));
}

std::string_view FLedgerNames::OfEffect(const UGameplayEffect* Effect)
{
	const UClass* Class = Effect->GetClass();
	if (Effect->HasAnyFlags(RF_ClassDefaultObject))
	{
		return OfClass(Class, EffectBlueprints);
	}
	// Made at run time, it may hold anything, and must not be checked against its class's rules.
	const std::string_view* Known = ByDynamicClass.Find(FObjectKey(Class));
	return Known ? *Known
	             : ByDynamicClass.Add(FObjectKey(Class),
	                                  Keep(TEXT("Dynamic.") + ShortLedgerName(Class->GetClassPathName())));
}

std::string_view FLedgerNames::OfAbility(const UObject* Ability)
{
	return Ability ? OfClass(Ability->GetClass(), AbilityBlueprints) : std::string_view();
}

std::string_view FLedgerNames::OfClass(const UClass* Class, const TMap<FName, int32>& Blueprints)
{
	if (const std::string_view* Known = ByClass.Find(FObjectKey(Class)))
	{
		return *Known;
	}
	const FTopLevelAssetPath Path = Class->GetClassPathName();
	FString Name = ShortLedgerName(Path);
	// The rules hold only Blueprints, and a C++ class must not be checked against one that has its name.
	const bool bNative = IsNativeLedgerPath(Path);
	if (Blueprints.FindRef(FName(*Name)) > (bNative ? 0 : 1))
	{
		Name = Path.GetPackageName().ToString() + (bNative ? TEXT(".") + Name : FString());
	}
	return ByClass.Add(FObjectKey(Class), Keep(Name));
}

std::string_view FLedgerNames::OfAttribute(const FGameplayAttribute& Attribute, bool bClashes)
{
	const FString Name = Attribute.GetName();
	const bool bListed = GetDefault<UEffectLedgerSettings>()->SharedAttributeNames.Contains(Name);
	if (bClashes && !bListed && !ReportedClashes.Contains(FName(*Name)))
	{
		ReportedClashes.Add(FName(*Name));
		UE_LOG(LogEffectLedger, Warning,
		       TEXT("Two attribute sets have a %s. So that the rules name them as this server does, add to ")
		           TEXT("Config/DefaultGame.ini, and import again:\n")
		               TEXT("[/Script/EffectLedger.EffectLedgerSettings]\n+SharedAttributeNames=%s"),
		       *Name, *Name);
	}
	const FString Set = ShortLedgerName(Attribute.GetAttributeSetClass()->GetClassPathName());
	return Of(FName(*(bListed || bClashes ? Set + TEXT("_") + Name : Name)));
}

void FLedgerNames::List(const FGameplayTagContainer& Tags, std::vector<std::string_view>& OutNames)
{
	OutNames.clear();
	for (const FGameplayTag& Tag : Tags)
	{
		OutNames.push_back(Of(Tag.GetTagName()));
	}
}
