// FromUnrealTest, in cli, runs docs/guides/unreal.md on playtest.jsonl and on assets for these same effects. So the two
// tests together hold the plug-in to the importer's names.
#include "FakeServer.h"

#include <fstream>

/** Without what differs from run to run. */
static std::string Steady(std::string Line)
{
	for (const char* Key : {",\"nonce\":", ",\"startedAt\":", ",\"salt\":"})
	{
		if (const std::size_t At = Line.find(Key); At != std::string::npos)
		{
			Line.erase(At, Line.find_first_of(",}", At + 1) - At);
		}
	}
	return Line + '\n';
}

TEST_CASE_FIXTURE(FFakeServer, "the playtest of the manual is what the plug-in records")
{
	Settings.SharedAttributeNames = {L"Speed"};
	const UClass BoltClass(L"/Game/GA_Bolt", L"GA_Bolt_C");
	UGameplayAbility Bolt;
	Bolt.type = &BoltClass;
	FGameplayEffectSpec Hit = SpecOf(L"/Game/Hero/GE_Hit", L"GE_Hit_C");
	SpecOf(L"/Traps/GE_Hit", L"GE_Hit_C");
	FGameplayEffectSpec Slow = SpecOf(L"/Game/GE_Slow", L"GE_Slow_C", {{Speed, {1}, {}}});
	Slow.Modifiers = {{0.5F}};
	Slow.duration = 0.5F;
	FGameplayEffectSpec Cooldown = SpecOf(L"/Game/GE_BoltCooldown", L"GE_BoltCooldown_C");
	Cooldown.duration = 0.5F;
	Cooldown.grantedTags = {{L"Cooldown.Bolt"}};
	FFakeHero& Orc = Spawn(L"Orc");
	FFakeHero& Elf = Spawn(L"Elf");
	Elf.abilities = {{&Bolt}};
	Subsystem.SetPlayerId(&Elf.Pawn, L"p-2002");
	Subsystem.StartMatch(L"playtest");
	BeginPlay();

	Hit.context = Slow.context = Cooldown.context = {&Elf, &Bolt};
	// The asset says 30.
	for (const float Damage : {30.0F, 45.0F})
	{
		const FActiveGameplayEffectHandle Cooling = Elf.Apply(Cooldown, [&] { Elf.SetTags(Cooldown.grantedTags); });
		Elf.AbilityCommittedCallbacks.Broadcast(&Bolt);
		const float Left = Orc.GetNumericAttribute(Health) - Damage;
		Hit.ModifiedAttributes = {{Health, -Damage}};
		Orc.Apply(Hit, [&] { Orc.Set(Health, Left, Left); });
		const FActiveGameplayEffectHandle Slowed = Orc.Apply(Slow, [&] { Orc.Set(Speed, 600, 300); });
		EndFrames(16);
		Elf.SetTags({});
		Elf.Remove(Cooling, false);
		Orc.Set(Speed, 600, 600);
		Orc.Remove(Slowed, false);
		EndFrames(16);
	}
	Stop();

	REQUIRE_EQ(Saved.files(), std::vector{Saved.path() + "/EffectLedger/playtest.jsonl"});
	std::string Recorded;
	for (const std::string& Line : linesOf(Saved.contents()))
	{
		Recorded += Steady(Line);
	}
	std::ifstream File(PLAYTEST_FILE);
	CHECK_EQ(Recorded, std::string(std::istreambuf_iterator<char>(File), {}));
}
