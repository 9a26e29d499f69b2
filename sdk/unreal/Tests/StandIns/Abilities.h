#pragma once

#include "Engine.h"

struct FGameplayTag
{
	FName GetTagName() const { return name; }
	bool operator<(const FGameplayTag& Other) const { return name < Other.name; }
	FName name;
};

using FGameplayTagContainer = TArray<FGameplayTag>;

struct FGameplayAttribute
{
	bool IsValid() const { return set != nullptr; }
	FString GetName() const { return name; }
	const UClass* GetAttributeSetClass() const { return set; }
	bool operator==(const FGameplayAttribute&) const = default;
	bool operator<(const FGameplayAttribute& Other) const
	{
		return FName(*(name + set->name)) < FName(*(Other.name + Other.set->name));
	}
	const UClass* set = nullptr;
	FString name;
};

struct FOnAttributeChangeData
{
	FGameplayAttribute Attribute;
};

class UGameplayAbility : public UObject
{
public:
	static const UClass* StaticClass() { return &ownType; }
	int32 GetAbilityLevel() const { return 2; }
	static inline const UClass ownType{L"/Script/GameplayAbilities", L"GameplayAbility"};
};

struct FGameplayAbilitySpec
{
	UGameplayAbility* Ability;
};

enum class EGameplayModEvaluationChannel : uint8
{
	Channel0,
	Channel1
};

struct FGameplayModifierInfo
{
	struct FOp
	{
		int32 GetValue() const { return value; }
		int32 value;
	};
	struct FChannelSettings
	{
		EGameplayModEvaluationChannel GetEvaluationChannel() const { return channel; }
		EGameplayModEvaluationChannel channel;
	};
	FGameplayAttribute Attribute;
	FOp ModifierOp;
	FChannelSettings EvaluationChannelSettings;
};

class UGameplayEffect : public UObject
{
public:
	static const UClass* StaticClass() { return &ownType; }
	TArray<FGameplayModifierInfo> Modifiers;
	static inline const UClass ownType{L"/Script/GameplayAbilities", L"GameplayEffect"};
};

struct FModifierSpec
{
	float GetEvaluatedMagnitude() const { return magnitude; }
	float magnitude;
};

struct FGameplayEffectModifiedAttribute
{
	FGameplayAttribute Attribute;
	float TotalMagnitude;
};

class UAbilitySystemComponent;
class UAttributeSet;

struct FGameplayEffectContextHandle
{
	UAbilitySystemComponent* GetInstigatorAbilitySystemComponent() const { return instigator; }
	const UGameplayAbility* GetAbility() const { return ability; }
	UAbilitySystemComponent* instigator = nullptr;
	const UGameplayAbility* ability = nullptr;
};

struct FGameplayEffectSpec
{
	FGameplayEffectContextHandle GetContext() const { return context; }
	float GetLevel() const { return level; }
	float GetDuration() const { return duration; }
	float GetPeriod() const { return period; }
	int32 GetStackCount() const { return 1; }
	void GetAllAssetTags(FGameplayTagContainer& Out) const { Out = assetTags; }
	void GetAllGrantedTags(FGameplayTagContainer& Out) const { Out = grantedTags; }

	const UGameplayEffect* Def = nullptr;
	TArray<FModifierSpec> Modifiers;
	TArray<FGameplayEffectModifiedAttribute> ModifiedAttributes;
	TMap<FGameplayTag, float> SetByCallerTagMagnitudes;
	TMap<FName, float> SetByCallerNameMagnitudes;

	FGameplayEffectContextHandle context;
	float level = 1;
	float duration = 0;
	float period = 0;
	FGameplayTagContainer assetTags;
	FGameplayTagContainer grantedTags;
};

struct FActiveGameplayEffectHandle
{
	bool IsValid() const { return id != -1; }
	bool operator<(const FActiveGameplayEffectHandle& Other) const { return id < Other.id; }
	int32 id = -1;
};

struct FGameplayEffectRemovalInfo
{
	bool bPrematureRemoval;
};

struct FActiveGameplayEffectEvents
{
	TMulticastDelegate<const FGameplayEffectRemovalInfo&> OnEffectRemoved;
	TMulticastDelegate<FActiveGameplayEffectHandle, int32, int32> OnStackChanged;
	TMulticastDelegate<FActiveGameplayEffectHandle, float, float> OnTimeChanged;
	TMulticastDelegate<FActiveGameplayEffectHandle, bool> OnInhibitionChanged;
};

struct FActiveGameplayEffect
{
	float GetTimeRemaining(float WorldTime) const { return Spec.duration - (WorldTime - startedAt); }
	FActiveGameplayEffectHandle Handle;
	FGameplayEffectSpec Spec;
	bool bIsInhibited = false;
	float startedAt = 0;
	FActiveGameplayEffectEvents events;
};

struct FGameplayEffectQuery
{
};

struct FActiveGameplayEffectsContainer
{
};

using FGameplayEffectApplicationQuery =
    TDelegate<bool, const FActiveGameplayEffectsContainer&, const FGameplayEffectSpec&>;

class UAbilitySystemComponent : public UObject
{
public:
	using FApplied =
	    TMulticastDelegate<UAbilitySystemComponent*, const FGameplayEffectSpec&, FActiveGameplayEffectHandle>;

	AActor* GetOwner() const { return owner; }
	bool HasBegunPlay() const { return !destroyed; }
	void GetAllAttributes(TArray<FGameplayAttribute>& Out) const
	{
		for (const auto& Entry : values)
		{
			Out.Add(Entry.first);
		}
	}
	const TArray<UAttributeSet*>& GetSpawnedAttributes() const { return sets; }
	float GetNumericAttributeBase(const FGameplayAttribute& Attribute) const { return values.at(Attribute).first; }
	float GetNumericAttribute(const FGameplayAttribute& Attribute) const { return values.at(Attribute).second; }
	auto& GetGameplayAttributeValueChangeDelegate(FGameplayAttribute Attribute) { return onValue[Attribute]; }
	auto& RegisterGenericGameplayTagEvent() { return onTag; }
	void GetOwnedGameplayTags(FGameplayTagContainer& Out) const { Out = tags; }
	const TArray<FGameplayAbilitySpec>& GetActivatableAbilities() const { return abilities; }
	TArray<FActiveGameplayEffectHandle> GetActiveEffects(const FGameplayEffectQuery&) const
	{
		TArray<FActiveGameplayEffectHandle> Handles;
		for (const auto& Entry : instances)
		{
			Handles.Add(Entry.first);
		}
		return Handles;
	}
	const FActiveGameplayEffect* GetActiveGameplayEffect(FActiveGameplayEffectHandle Handle) const
	{
		return instances.contains(Handle) ? &instances.at(Handle) : nullptr;
	}
	FActiveGameplayEffectEvents* GetActiveEffectEventSet(FActiveGameplayEffectHandle Handle)
	{
		return instances.contains(Handle) ? &instances.at(Handle).events : nullptr;
	}

	TArray<FGameplayEffectApplicationQuery> GameplayEffectApplicationQueries;
	FApplied OnGameplayEffectAppliedDelegateToSelf;
	FApplied OnPeriodicGameplayEffectExecuteDelegateOnSelf;
	TMulticastDelegate<UGameplayAbility*> AbilityCommittedCallbacks;

	AActor* owner = nullptr;
	TArray<UAttributeSet*> sets;
	std::map<FGameplayAttribute, std::pair<float, float>> values;
	std::map<FGameplayAttribute, TMulticastDelegate<const FOnAttributeChangeData&>> onValue;
	TMulticastDelegate<const FGameplayTag, int32> onTag;
	FGameplayTagContainer tags;
	TArray<FGameplayAbilitySpec> abilities;
	std::map<FActiveGameplayEffectHandle, FActiveGameplayEffect> instances;
};

struct UAbilitySystemGlobals
{
	static UAbilitySystemComponent* GetAbilitySystemComponentFromActor(const AActor* Actor, bool bLookForComponent)
	{
		return Actor && bLookForComponent ? Actor->FindComponentByClass<UAbilitySystemComponent>() : nullptr;
	}
};
