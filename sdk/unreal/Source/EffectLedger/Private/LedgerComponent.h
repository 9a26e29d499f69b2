#pragma once

#include "CoreMinimal.h"
#include "AbilitySystemComponent.h"
#include "LedgerNames.h"
#include "effectledger/client.h"

class FLedgerMatch;

/** Passes one Ability System Component's callbacks to the client, which works out what they mean. */
class FLedgerComponent : public TSharedFromThis<FLedgerComponent>
{
public:
	FLedgerComponent(FLedgerMatch& InMatch, UAbilitySystemComponent& InComponent, std::string InId);
	~FLedgerComponent();

	void Bind();
	void Describe();
	/** Grants, attribute sets that came late, values set by Init, and a player who has logged in. */
	void ReportWhatHasNoCallback();
	/** A new level or SetByCaller value has no callback, so each instance that may have moved a value is read again. */
	void ReportRevisions();
	bool IsInPlay() const { return WeakComponent.IsValid() && Component->HasBegunPlay(); }

	const std::string Id;
	/** A reason holds for one frame, so values set with no callback must be read before that ends. */
	bool bExplained = false;

private:
	/** What an effect's views point into. */
	struct FEffectLists
	{
		std::vector<effectledger::SetByCaller> SetByCaller;
		std::vector<effectledger::Modifier> Modifiers;
		std::vector<effectledger::Modifier> Writes;
		std::vector<std::string_view> Tags;
		std::vector<std::string_view> GrantedTags;
	};

	void OnApplying(const FGameplayEffectSpec& Spec);
	void OnApplied(UAbilitySystemComponent* Source, const FGameplayEffectSpec& Spec,
	               FActiveGameplayEffectHandle Handle);
	void OnTicked(UAbilitySystemComponent* Source, const FGameplayEffectSpec& Spec, FActiveGameplayEffectHandle Handle);
	void OnRemoved(const FGameplayEffectRemovalInfo& Info, FActiveGameplayEffectHandle Handle);
	void OnStackChanged(FActiveGameplayEffectHandle Handle, int32 NewCount, int32 OldCount);
	void OnTimeChanged(FActiveGameplayEffectHandle Handle, float StartTime, float Duration);
	void OnInhibitionChanged(FActiveGameplayEffectHandle Handle, bool bInhibited);
	void OnValueChanged(const FOnAttributeChangeData& Data);
	void OnTagChanged(const FGameplayTag Tag, int32 Count);
	void OnCommitted(UGameplayAbility* Ability);

	void ReportValues();
	/** Returns those that the component has now. */
	TArray<FGameplayAttribute> BindAttributes();
	effectledger::Handle BindInstance(FActiveGameplayEffectHandle Handle);

	// Each fills lists that the next call reuses.
	effectledger::Effect ReadSpec(const FGameplayEffectSpec& Spec, FEffectLists& OutLists);
	effectledger::Effect ReadInstance(const FActiveGameplayEffect& Instance, FEffectLists& OutLists);
	effectledger::Value ReadValue(const FGameplayAttribute& Attribute);
	effectledger::Names ReadTags();
	effectledger::Names ReadAbilities();
	std::string_view NameOf(const FGameplayAttribute& Attribute);

	FLedgerMatch& Match;
	effectledger::Client& Client;
	/** For its own callbacks, which go on after game code has destroyed it. Anything else asks `IsInPlay` first. */
	UAbilitySystemComponent* const Component;
	const TWeakObjectPtr<UAbilitySystemComponent> WeakComponent;
	FDelegateHandle QueryHandle;
	TMap<FGameplayAttribute, std::string_view> Attributes;
	int32 SetCount = 0;
	TArray<FGameplayAttribute> MovedAttributes;
	TMap<FActiveGameplayEffectHandle, effectledger::Handle> Instances;
	effectledger::Handle LastHandle = 0;
	/** A tick that kills is reported after its own instance's removal, so these are forgotten only in the sweep. */
	TArray<FActiveGameplayEffectHandle> RemovedInstances;
	FString PlayerId;

	FEffectLists Lists;
	FGameplayTagContainer TagBuffer;
	std::vector<std::string_view> TagNames;
	std::vector<std::string_view> AbilityNames;
};
