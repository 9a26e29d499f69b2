#pragma once

// First, because doctest uses a name that the engine takes as a macro.
#include "support.h"

#include "AbilitySystemComponent.h"
#include "EffectLedgerModule.h"
#include "EffectLedgerSettings.h"
#include "EffectLedgerSubsystem.h"

#include <deque>

inline const UClass HeroSet(L"/Script/Game", L"HeroSet");
inline const FGameplayAttribute Health{&HeroSet, L"Health"};
inline const FGameplayAttribute Speed{&HeroSet, L"Speed"};

/** A component that calls back as the engine's is said to. */
struct FFakeHero : UAbilitySystemComponent
{
	void Set(const FGameplayAttribute& Attribute, float Base, float Current)
	{
		values[Attribute] = {Base, Current};
		onValue[Attribute].Broadcast({Attribute});
	}

	void SetTags(const FGameplayTagContainer& Tags)
	{
		tags = Tags;
		onTag.Broadcast({L"Any"}, 1);
	}

	/** `Effects` is what happens between the two callbacks. */
	FActiveGameplayEffectHandle Apply(
	    const FGameplayEffectSpec& Spec, const std::function<void()>& Effects = [] {})
	{
		for (const FGameplayEffectApplicationQuery& Query : GameplayEffectApplicationQueries)
		{
			CHECK(Query.Execute({}, Spec));
		}
		FActiveGameplayEffectHandle Handle;
		if (Spec.duration != 0)
		{
			Handle.id = LastId++;
			instances[Handle] = {Handle, Spec, false, static_cast<float>(world->seconds), {}};
		}
		Effects();
		OnGameplayEffectAppliedDelegateToSelf.Broadcast(Spec.context.instigator, Spec, Handle);
		return Handle;
	}

	void Remove(FActiveGameplayEffectHandle Handle, bool bPremature)
	{
		instances.extract(Handle).mapped().events.OnEffectRemoved.Broadcast({bPremature});
	}

	APawn Pawn;
	int32 LastId = 0;
};

struct FFakeServer
{
	FFakeServer()
	{
		standIn::savedDir = widened(Saved.path()).c_str();
		FPlatformMisc::environment.clear();
		FAssetRegistryModule::registry.derived.clear();
		Settings = {};
		Settings.BufferMegabytes = 1;
		TObjectIterator<UAbilitySystemComponent>::all.clear();
		Subsystem.world = &World;
	}

	FFakeHero& Spawn(const TCHAR* Name)
	{
		FFakeHero& Hero = Heroes.emplace_back();
		Hero.Pawn.name = Name;
		Hero.Pawn.component = &Hero;
		Hero.owner = &Hero.Pawn;
		Hero.world = &World;
		Hero.values = {{Health, {100.0F, 100.0F}}, {Speed, {600.0F, 600.0F}}};
		TObjectIterator<UAbilitySystemComponent>::all.push_back(&Hero);
		if (World.onSpawned.GetHandle() != FDelegateHandle())
		{
			World.onSpawned.Execute(&Hero.Pawn);
		}
		return Hero;
	}

	FGameplayEffectSpec SpecOf(const TCHAR* Package, const TCHAR* Class,
	                           const TArray<FGameplayModifierInfo>& Modifiers = {})
	{
		UGameplayEffect& Effect = Effects.emplace_back();
		Effect.type = &Classes.emplace_back(Package, Class);
		Effect.Modifiers = Modifiers;
		FAssetRegistryModule::registry.derived[L"GameplayEffect"].Add(Effect.type->path);
		FGameplayEffectSpec Spec;
		Spec.Def = &Effect;
		return Spec;
	}

	void BeginPlay()
	{
		Subsystem.OnWorldBeginPlay(World);
		EndFrames(1);
	}

	void EndFrames(int32 Count)
	{
		for (int32 Frame = 0; Frame < Count; ++Frame)
		{
			FWorldDelegates::OnWorldPostActorTick.Broadcast(&World, LEVELTICK_All, 0);
			World.seconds += 1.0 / 32;
		}
	}

	/** Stops the server, and gives the commands in its files in brief, without starts and heartbeats. */
	std::string Stop()
	{
		Subsystem.Deinitialize();
		FEffectLedgerModule::Get().ShutdownModule();
		std::string Commands;
		for (const std::string& Line : linesOf(brief(Saved.contents())))
		{
			Commands += Line.starts_with("start") || Line == "advance" ? "" : Line + '\n';
		}
		return Commands;
	}

	Scratch Saved;
	UEffectLedgerSettings& Settings = const_cast<UEffectLedgerSettings&>(*GetDefault<UEffectLedgerSettings>());
	UWorld World;
	std::deque<UClass> Classes;
	std::deque<UGameplayEffect> Effects;
	std::deque<FFakeHero> Heroes;
	UEffectLedgerSubsystem Subsystem;
};
