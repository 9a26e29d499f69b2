// The engine's data, as the client's views.
#include "LedgerComponent.h"

#include "Abilities/GameplayAbility.h"
#include "GameFramework/Actor.h"
#include "LedgerMatch.h"

/** By number, because the engine renamed the first three in 5.5, and added the last two. */
static effectledger::Op LedgerOpOf(int32 ModifierOp)
{
	using effectledger::Op;
	constexpr Op Ops[] = {Op::AddBase,  Op::MultiplyAdditive, Op::DivideAdditive,
	                      Op::Override, Op::MultiplyCompound, Op::AddFinal};
	// The client leaves out a list that has an op which it does not know.
	return ModifierOp < 6 ? Ops[ModifierOp] : static_cast<Op>(255);
}

void FLedgerComponent::Describe()
{
	std::vector<effectledger::Value> Values;
	for (const FGameplayAttribute& Attribute : BindAttributes())
	{
		Values.push_back(ReadValue(Attribute));
	}
	std::deque<FEffectLists> EffectLists;
	std::vector<effectledger::Effect> Effects;
	for (const FActiveGameplayEffectHandle& Handle : Component->GetActiveEffects(FGameplayEffectQuery()))
	{
		if (const FActiveGameplayEffect* Instance = Component->GetActiveGameplayEffect(Handle))
		{
			Effects.push_back(ReadInstance(*Instance, EffectLists.emplace_back()));
		}
	}
	PlayerId = Match.PlayerIdOf(*Component);
	Client.describe({Id,
	                 LedgerUtf8(PlayerId),
	                 LedgerUtf8(Component->GetOwner()->GetName()),
	                 {},
	                 Values,
	                 ReadTags(),
	                 ReadAbilities(),
	                 Effects});
}

effectledger::Effect FLedgerComponent::ReadSpec(const FGameplayEffectSpec& Spec, FEffectLists& OutLists)
{
	OutLists.SetByCaller.clear();
	for (const auto& Entry : Spec.SetByCallerTagMagnitudes)
	{
		OutLists.SetByCaller.push_back({Match.Names.Of(Entry.Key.GetTagName()), Entry.Value});
	}
	for (const auto& Entry : Spec.SetByCallerNameMagnitudes)
	{
		OutLists.SetByCaller.push_back({Match.Names.Of(Entry.Key), Entry.Value});
	}
	OutLists.Modifiers.clear();
	for (int32 Index = 0; Index < Spec.Modifiers.Num() && Index < Spec.Def->Modifiers.Num(); ++Index)
	{
		const FGameplayModifierInfo& Info = Spec.Def->Modifiers[Index];
		if (Info.Attribute.IsValid())
		{
			OutLists.Modifiers.push_back({NameOf(Info.Attribute), Spec.Modifiers[Index].GetEvaluatedMagnitude(),
			                              LedgerOpOf(Info.ModifierOp.GetValue()),
			                              static_cast<int>(Info.EvaluationChannelSettings.GetEvaluationChannel())});
		}
	}
	OutLists.Writes.clear();
	for (const FGameplayEffectModifiedAttribute& Modified : Spec.ModifiedAttributes)
	{
		OutLists.Writes.push_back({NameOf(Modified.Attribute), Modified.TotalMagnitude});
	}
	TagBuffer.Reset();
	Spec.GetAllAssetTags(TagBuffer);
	Match.Names.List(TagBuffer, OutLists.Tags);

	effectledger::Effect Effect;
	Effect.name = Match.Names.OfEffect(Spec.Def);
	if (const FLedgerComponent* Source = Match.Find(Spec.GetContext().GetInstigatorAbilitySystemComponent()))
	{
		Effect.source = Source->Id;
	}
	Effect.ability = Match.Names.OfAbility(Spec.GetContext().GetAbility());
	Effect.level = Spec.GetLevel();
	Effect.setByCaller = OutLists.SetByCaller;
	Effect.tags = OutLists.Tags;
	Effect.modifiers = OutLists.Modifiers;
	Effect.writes = OutLists.Writes;
	Effect.duration = Spec.GetDuration();
	Effect.period = Spec.GetPeriod();
	return Effect;
}

effectledger::Effect FLedgerComponent::ReadInstance(const FActiveGameplayEffect& Instance, FEffectLists& OutLists)
{
	effectledger::Effect Effect = ReadSpec(Instance.Spec, OutLists);
	TagBuffer.Reset();
	Instance.Spec.GetAllGrantedTags(TagBuffer);
	Match.Names.List(TagBuffer, OutLists.GrantedTags);
	Effect.grantedTags = OutLists.GrantedTags;
	Effect.handle = BindInstance(Instance.Handle);
	Effect.remaining = Instance.GetTimeRemaining(static_cast<float>(Match.WorldSeconds()));
	Effect.stackCount = Instance.Spec.GetStackCount();
	Effect.inhibited = Instance.bIsInhibited;
	return Effect;
}

effectledger::Value FLedgerComponent::ReadValue(const FGameplayAttribute& Attribute)
{
	return {NameOf(Attribute), Component->GetNumericAttributeBase(Attribute),
	        Component->GetNumericAttribute(Attribute)};
}

effectledger::Names FLedgerComponent::ReadTags()
{
	TagBuffer.Reset();
	Component->GetOwnedGameplayTags(TagBuffer);
	Match.Names.List(TagBuffer, TagNames);
	return TagNames;
}

effectledger::Names FLedgerComponent::ReadAbilities()
{
	AbilityNames.clear();
	for (const FGameplayAbilitySpec& Spec : Component->GetActivatableAbilities())
	{
		if (Spec.Ability)
		{
			AbilityNames.push_back(Match.Names.OfAbility(Spec.Ability));
		}
	}
	return AbilityNames;
}

std::string_view FLedgerComponent::NameOf(const FGameplayAttribute& Attribute)
{
	const std::string_view* Known = Attributes.Find(Attribute);
	return Known ? *Known : Match.Names.OfAttribute(Attribute, false);
}
