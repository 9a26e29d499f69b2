#pragma once

#include "CoreMinimal.h"
#include "AttributeSet.h"
#include "GameplayTagContainer.h"
#include "UObject/ObjectKey.h"

#include <deque>
#include <string>
#include <string_view>
#include <vector>

class UGameplayEffect;

inline std::string LedgerUtf8(const FString& Text)
{
	return TCHAR_TO_UTF8(*Text);
}

/** What things are called on the wire, which is what `ledger import unreal` calls them. Each is worked out once. */
class FLedgerNames
{
public:
	FLedgerNames();

	std::string_view Of(FName Name);
	std::string_view OfEffect(const UGameplayEffect* Effect);
	/** Empty for none. */
	std::string_view OfAbility(const UObject* Ability);
	/** `bClashes` if its component has another of the same name. */
	std::string_view OfAttribute(const FGameplayAttribute& Attribute, bool bClashes);
	void List(const FGameplayTagContainer& Tags, std::vector<std::string_view>& OutNames);

private:
	std::string_view OfClass(const UClass* Class, const TMap<FName, int32>& Blueprints);
	std::string_view Keep(const FString& Text) { return Texts.emplace_back(LedgerUtf8(Text)); }

	/** How many Blueprint classes have each name. */
	TMap<FName, int32> EffectBlueprints;
	TMap<FName, int32> AbilityBlueprints;
	TSet<FName> ReportedClashes;
	TMap<FName, std::string_view> ByName;
	TMap<FObjectKey, std::string_view> ByClass;
	TMap<FObjectKey, std::string_view> ByDynamicClass;
	/** Never moves what it holds. */
	std::deque<std::string> Texts;
};
