#include "LedgerComponent.h"

#include "Abilities/GameplayAbility.h"
#include "LedgerMatch.h"

FLedgerComponent::FLedgerComponent(FLedgerMatch& InMatch, UAbilitySystemComponent& InComponent, std::string InId)
    : Id(std::move(InId)), Match(InMatch), Client(InMatch.Client()), Component(&InComponent),
      WeakComponent(&InComponent)
{
}

// The other bindings are weak, and lapse by themselves.
FLedgerComponent::~FLedgerComponent()
{
	if (WeakComponent.IsValid())
	{
		Component->GameplayEffectApplicationQueries.RemoveAll(
		    [this](const auto& Query) { return Query.GetHandle() == QueryHandle; });
	}
}

void FLedgerComponent::Bind()
{
	// A lambda, so that the query stays callable even where it could not be taken out.
	const TWeakPtr<FLedgerComponent> WeakThis = AsShared();
	Component->GameplayEffectApplicationQueries.InsertDefaulted(0);
	auto& Query = Component->GameplayEffectApplicationQueries[0];
	Query.BindLambda([WeakThis](const FActiveGameplayEffectsContainer&, const FGameplayEffectSpec& Spec) {
		if (const TSharedPtr<FLedgerComponent> This = WeakThis.Pin())
		{
			This->OnApplying(Spec);
		}
		return true;
	});
	QueryHandle = Query.GetHandle();
	Component->OnGameplayEffectAppliedDelegateToSelf.AddSP(this, &FLedgerComponent::OnApplied);
	Component->OnPeriodicGameplayEffectExecuteDelegateOnSelf.AddSP(this, &FLedgerComponent::OnTicked);
	Component->AbilityCommittedCallbacks.AddSP(this, &FLedgerComponent::OnCommitted);
	Component->RegisterGenericGameplayTagEvent().AddSP(this, &FLedgerComponent::OnTagChanged);
	Describe();
}

TArray<FGameplayAttribute> FLedgerComponent::BindAttributes()
{
	SetCount = Component->GetSpawnedAttributes().Num();
	TArray<FGameplayAttribute> All;
	Component->GetAllAttributes(All);
	for (const FGameplayAttribute& Attribute : All)
	{
		if (!Attributes.Contains(Attribute))
		{
			const bool bClashes = All.ContainsByPredicate([&Attribute](const FGameplayAttribute& Other) {
				return Other != Attribute && Other.GetName() == Attribute.GetName();
			});
			Attributes.Add(Attribute, Match.Names.OfAttribute(Attribute, bClashes));
			Component->GetGameplayAttributeValueChangeDelegate(Attribute).AddSP(this,
			                                                                    &FLedgerComponent::OnValueChanged);
		}
	}
	return All;
}

effectledger::Handle FLedgerComponent::BindInstance(FActiveGameplayEffectHandle Handle)
{
	if (const effectledger::Handle* Known = Instances.Find(Handle))
	{
		return *Known;
	}
	if (FActiveGameplayEffectEvents* Events = Component->GetActiveEffectEventSet(Handle))
	{
		Events->OnEffectRemoved.AddSP(this, &FLedgerComponent::OnRemoved, Handle);
		Events->OnStackChanged.AddSP(this, &FLedgerComponent::OnStackChanged);
		Events->OnTimeChanged.AddSP(this, &FLedgerComponent::OnTimeChanged);
		Events->OnInhibitionChanged.AddSP(this, &FLedgerComponent::OnInhibitionChanged);
	}
	else
	{
		RemovedInstances.Add(Handle);
	}
	return Instances.Add(Handle, ++LastHandle);
}

void FLedgerComponent::ReportValues()
{
	for (const FGameplayAttribute& Attribute : BindAttributes())
	{
		Client.valueChanged(Id, ReadValue(Attribute));
	}
}

void FLedgerComponent::ReportWhatHasNoCallback()
{
	for (const FActiveGameplayEffectHandle& Handle : RemovedInstances)
	{
		Instances.Remove(Handle);
	}
	RemovedInstances.Reset();
	bExplained = false;
	ReportValues();
	Client.tagsChanged(Id, ReadTags());
	Client.abilitiesChanged(Id, ReadAbilities());
	if (PlayerId.IsEmpty())
	{
		PlayerId = Match.PlayerIdOf(*Component);
		if (!PlayerId.IsEmpty())
		{
			Client.identified(Id, LedgerUtf8(PlayerId));
		}
	}
}

void FLedgerComponent::ReportRevisions()
{
	if (MovedAttributes.Num() == 0)
	{
		return;
	}
	const auto HasMoved = [this](const FGameplayModifierInfo& Info) {
		return MovedAttributes.Contains(Info.Attribute);
	};
	for (const FActiveGameplayEffectHandle& Handle : Component->GetActiveEffects(FGameplayEffectQuery()))
	{
		const FActiveGameplayEffect* Instance = Component->GetActiveGameplayEffect(Handle);
		if (Instance && Instance->Spec.GetPeriod() <= 0 && Instance->Spec.Def->Modifiers.ContainsByPredicate(HasMoved))
		{
			Client.revised(Id, ReadInstance(*Instance, Lists));
		}
	}
	MovedAttributes.Reset();
}

void FLedgerComponent::OnApplying(const FGameplayEffectSpec& Spec)
{
	// The source may have been spawned in this very frame.
	Match.Record(Spec.GetContext().GetInstigatorAbilitySystemComponent());
	// Games add an attribute set and at once apply the effect that fills it.
	if (SetCount != Component->GetSpawnedAttributes().Num())
	{
		ReportValues();
	}
	Client.applying(Id, Match.Names.OfEffect(Spec.Def));
}

void FLedgerComponent::OnApplied(UAbilitySystemComponent*, const FGameplayEffectSpec& Spec,
                                 FActiveGameplayEffectHandle Handle)
{
	if (!Handle.IsValid())
	{
		Client.applied(Id, ReadSpec(Spec, Lists));
	}
	else if (const FActiveGameplayEffect* Instance = Component->GetActiveGameplayEffect(Handle))
	{
		Client.applied(Id, ReadInstance(*Instance, Lists));
	}
	else
	{
		// Something nested in the application has removed it already.
		effectledger::Effect Effect = ReadSpec(Spec, Lists);
		Effect.handle = BindInstance(Handle);
		Effect.modifiers = {};
		Client.applied(Id, Effect);
		Client.removed(Id, Effect.handle, true);
	}
}

void FLedgerComponent::OnTicked(UAbilitySystemComponent*, const FGameplayEffectSpec& Spec,
                                FActiveGameplayEffectHandle Handle)
{
	effectledger::Effect Effect = ReadSpec(Spec, Lists);
	Effect.handle = BindInstance(Handle);
	Client.revised(Id, Effect);
	Client.ticked(Id, Effect);
}

void FLedgerComponent::OnRemoved(const FGameplayEffectRemovalInfo& Info, FActiveGameplayEffectHandle Handle)
{
	Client.removed(Id, BindInstance(Handle), Info.bPrematureRemoval);
	RemovedInstances.Add(Handle);
}

void FLedgerComponent::OnStackChanged(FActiveGameplayEffectHandle Handle, int32 NewCount, int32)
{
	Client.stacksChanged(Id, BindInstance(Handle), NewCount);
}

void FLedgerComponent::OnTimeChanged(FActiveGameplayEffectHandle Handle, float StartTime, float Duration)
{
	if (Duration > 0)
	{
		Client.timeChanged(Id, BindInstance(Handle), Duration - (static_cast<float>(Match.WorldSeconds()) - StartTime));
	}
}

void FLedgerComponent::OnInhibitionChanged(FActiveGameplayEffectHandle Handle, bool bInhibited)
{
	// The tag that caused it may not have been announced yet.
	Client.tagsChanged(Id, ReadTags());
	Client.inhibitionChanged(Id, BindInstance(Handle), bInhibited);
}

void FLedgerComponent::OnValueChanged(const FOnAttributeChangeData& Data)
{
	Client.valueChanged(Id, ReadValue(Data.Attribute));
	MovedAttributes.AddUnique(Data.Attribute);
}

void FLedgerComponent::OnTagChanged(const FGameplayTag, int32)
{
	Client.tagsChanged(Id, ReadTags());
}

void FLedgerComponent::OnCommitted(UGameplayAbility* Ability)
{
	Client.abilitiesChanged(Id, ReadAbilities());
	Client.committed(Id, Match.Names.OfAbility(Ability), static_cast<float>(Ability->GetAbilityLevel()));
}
