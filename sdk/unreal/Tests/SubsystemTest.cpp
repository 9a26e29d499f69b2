#include "FakeServer.h"

TEST_CASE_FIXTURE(FFakeServer, "a fight is recorded from its components' callbacks")
{
	const UClass BoltClass(L"/Game/GA_Bolt", L"GA_Bolt_C");
	UGameplayAbility Bolt;
	Bolt.type = &BoltClass;
	FGameplayEffectSpec Hit = SpecOf(L"/Game/GE_Hit", L"GE_Hit_C");
	Hit.SetByCallerTagMagnitudes.Add({L"Data.Damage"}, 30);
	Hit.SetByCallerNameMagnitudes.Add(L"Crit", 1);
	Hit.ModifiedAttributes = {{Health, -30}};
	Hit.assetTags = {{L"Damage.Fire"}};
	FGameplayEffectSpec Slow =
	    SpecOf(L"/Game/GE_Slow", L"GE_Slow_C", {{Speed, {4}, {EGameplayModEvaluationChannel::Channel1}}});
	Slow.Modifiers = {{0.5F}};
	Slow.duration = 2;
	Slow.grantedTags = {{L"Slowed"}};
	FFakeHero& Orc = Spawn(L"Orc");
	Subsystem.StartMatch(L"m1");
	BeginPlay();

	FFakeHero& Elf = Spawn(L"Elf");
	Subsystem.SetPlayerId(&Elf.Pawn, L"p-1");
	Hit.context = {&Elf, &Bolt};
	FActiveGameplayEffectHandle Slowed;
	Orc.Apply(Hit, [&] {
		Orc.Set(Health, 70, 70);
		Slowed = Orc.Apply(Slow, [&] {
			Orc.Set(Speed, 600, 300);
			Orc.SetTags({{L"Slowed"}});
		});
	});
	Elf.abilities = {{&Bolt}};
	Elf.AbilityCommittedCallbacks.Broadcast(&Bolt);
	EndFrames(1);

	const FActiveGameplayEffectEvents& Events = *Orc.GetActiveEffectEventSet(Slowed);
	Events.OnTimeChanged.Broadcast(Slowed, static_cast<float>(World.seconds) - 1, 2);
	Events.OnStackChanged.Broadcast(Slowed, 2, 1);
	Orc.Set(Speed, 600, 600);
	Orc.tags = {{L"Immune"}};
	Events.OnInhibitionChanged.Broadcast(Slowed, true);
	Orc.Remove(Slowed, false);
	Orc.Set(Health, 100, 100);
	Subsystem.ExplainChange(&Orc.Pawn, L"respawn");
	CHECK(Subsystem.GetMatchId() == L"m1");
	Subsystem.EndMatch(L"won");
	Elf.destroyed = true;
	EndFrames(2);

	CHECK(Subsystem.GetMatchId().IsEmpty());
	CHECK_EQ(Orc.GameplayEffectApplicationQueries.Num(), 0);
	CHECK_EQ(
	    Stop(),
	    "spawn actor:Orc#1,meta:{name:Orc},abilities:[],changes:[{Health,base:100},{Speed,base:600}],tags:[]\n"
	    "spawn "
	    "actor:Elf#2,player:p-1,meta:{name:Elf},abilities:[],changes:[{Health,base:100},{Speed,base:600}],tags:[]\n"
	    "apply target:Orc#1,effect:GE_Hit,source:Elf#2,ability:GA_Bolt,setByCaller:{Data.Damage:30,Crit:1},"
	    "tags:[Damage.Fire],writes:[{Health,-30}],changes:[{Health,base:70}]\n"
	    "apply target:Orc#1,effect:GE_Slow,handle:1,duration:2,modifiers:[{Speed,op:MultiplyCompound,0.5,channel:1}],"
	    "grantTags:[Slowed],changes:[{Speed,current:300}]\n"
	    "grant actor:Elf#2,add:[GA_Bolt]\n"
	    "activate actor:Elf#2,ability:GA_Bolt,level:2\n"
	    "adjust target:Orc#1,handle:1,remaining:1,changes:[]\n"
	    "adjust target:Orc#1,handle:1,stackCount:2,changes:[]\n"
	    "adjust target:Orc#1,handle:1,inhibited:true,changes:[{Speed,current:600}]\n"
	    "tag actor:Orc#1,add:[Immune]\n"
	    "expire target:Orc#1,handle:1,changes:[]\n"
	    "set actor:Orc#1,reason:respawn,changes:[{Health,base:100}]\n"
	    "despawn actor:Elf#2\n"
	    "end meta:{outcome:won}\n");
}

TEST_CASE_FIXTURE(FFakeServer, "an effect from before the match is in it, and may kill with its last tick")
{
	FGameplayEffectSpec Burn = SpecOf(L"/Game/GE_Burn", L"GE_Burn_C");
	Burn.duration = 5;
	Burn.period = 1;
	Burn.ModifiedAttributes = {{Health, -100}};
	FFakeHero& Orc = Spawn(L"Orc");
	const FActiveGameplayEffectHandle Burning = Orc.Apply(Burn);
	World.seconds += 2;
	BeginPlay();
	Orc.Set(Health, 0, 0);
	Orc.Remove(Burning, true);
	Orc.destroyed = true;
	Orc.OnPeriodicGameplayEffectExecuteDelegateOnSelf.Broadcast(nullptr, Burn, Burning);
	EndFrames(1);

	CHECK(contains(Stop(), "effects:[{effect:GE_Burn,handle:1,duration:5,remaining:3,period:1,modifiers:[]}],tags:[]\n"
	                       "period target:Orc#1,handle:1,writes:[{Health,-100}],changes:[{Health,base:0}]\n"
	                       "remove target:Orc#1,handle:1,changes:[]\n"
	                       "despawn actor:Orc#1\n"));
}

TEST_CASE_FIXTURE(FFakeServer, "an effect from before the match keeps a source that is found after its target")
{
	FGameplayEffectSpec Aura = SpecOf(L"/Game/GE_Aura", L"GE_Aura_C");
	Aura.duration = -1;
	FFakeHero& Orc = Spawn(L"Orc");
	Aura.context.instigator = &Spawn(L"Elf");
	Orc.Apply(Aura);
	BeginPlay();

	CHECK(contains(Stop(), "effects:[{effect:GE_Aura,source:Elf#2,"));
}

TEST_CASE_FIXTURE(FFakeServer, "a live effect's new level is noticed by the value that it moves, or by its next tick")
{
	FGameplayEffectSpec Haste = SpecOf(L"/Game/GE_Haste", L"GE_Haste_C", {{Speed, {0}, {}}});
	FGameplayEffectSpec Burn = SpecOf(L"/Game/GE_Burn", L"GE_Burn_C");
	Haste.duration = Burn.duration = -1;
	Haste.Modifiers = {{10}};
	Burn.period = 1;
	FFakeHero& Orc = Spawn(L"Orc");
	BeginPlay();
	const FActiveGameplayEffectHandle Hasted = Orc.Apply(Haste, [&] { Orc.Set(Speed, 600, 610); });
	const FActiveGameplayEffectHandle Burning = Orc.Apply(Burn);
	EndFrames(1);

	Haste.level = Burn.level = 2;
	Haste.Modifiers = {{20}};
	Orc.instances[Hasted].Spec = Haste;
	Orc.Set(Speed, 600, 620);
	Burn.ModifiedAttributes = {{Health, -8}};
	Orc.Set(Health, 92, 92);
	Orc.OnPeriodicGameplayEffectExecuteDelegateOnSelf.Broadcast(nullptr, Burn, Burning);
	EndFrames(1);

	CHECK(contains(Stop(), "adjust target:Orc#1,handle:1,level:2,modifiers:[{Speed,op:AddBase,20}],"
	                       "changes:[{Speed,current:620}]\n"
	                       "adjust target:Orc#1,handle:2,level:2,changes:[]\n"
	                       "period target:Orc#1,handle:2,writes:[{Health,-8}],changes:[{Health,base:92}]\nend"));
}

TEST_CASE_FIXTURE(FFakeServer, "an attribute set that comes late has its changes on the effect that fills it")
{
	const FGameplayAttribute Rage{&HeroSet, L"Rage"};
	FGameplayEffectSpec Fill = SpecOf(L"/Game/GE_Fill", L"GE_Fill_C");
	Fill.ModifiedAttributes = {{Rage, 5}};
	FFakeHero& Orc = Spawn(L"Orc");
	BeginPlay();
	Orc.sets.Add(nullptr);
	Orc.values[Rage] = {0.0F, 0.0F};
	Orc.Apply(Fill, [&] { Orc.Set(Rage, 5, 5); });

	CHECK(contains(Stop(), "set actor:Orc#1,changes:[{Rage,base:0}]\n"
	                       "apply target:Orc#1,effect:GE_Fill,writes:[{Rage,5}],changes:[{Rage,base:5}]\n"));
}

TEST_CASE_FIXTURE(FFakeServer, "a match that is started in place of another has its own clock, and keeps players' ids")
{
	Settings.bStartWithPlay = false;
	Subsystem.SetPlayerId(&Spawn(L"Orc").Pawn, L"p-1");
	BeginPlay();
	CHECK(Subsystem.GetMatchId().IsEmpty());
	for (const TCHAR* Round : {L"round-1", L"round-2"})
	{
		Subsystem.StartMatch(Round);
		EndFrames(8);
	}
	Stop();

	const std::vector<std::string> Lines = linesOf(Saved.contents());
	REQUIRE_EQ(Lines.size(), 6);
	CHECK(contains(Lines[2], R"("seq":3,"t":0.25,"type":"end")"));
	CHECK(contains(Lines[4], R"({"match":"round-2")"));
	CHECK(contains(Lines[4], R"("seq":2,"t":0,"type":"spawn","actor":"Orc#1","player":"p-1")"));
}

TEST_CASE_FIXTURE(FFakeServer, "a reason covers a value that was set with no callback")
{
	FFakeHero& Orc = Spawn(L"Orc");
	BeginPlay();
	Subsystem.ExplainChange(&Orc.Pawn, L"levelUp");
	Orc.values[Health] = {120.0F, 120.0F};
	EndFrames(32);

	CHECK(contains(Stop(), "set actor:Orc#1,reason:levelUp,changes:[{Health,base:120}]"));
}

TEST_CASE_FIXTURE(FFakeServer, "what has no callback is found within a second")
{
	FFakeHero& Orc = Spawn(L"Orc");
	BeginPlay();
	APlayerState Player;
	Player.uniqueId.text = L"steam-7";
	Orc.Pawn.playerState = &Player;
	Orc.values[{&HeroSet, L"Rage"}] = {5.0F, 5.0F};
	Orc.values.erase(Speed);
	World.onSpawned = {};
	Spawn(L"Late");
	EndFrames(32);

	CHECK(contains(Stop(),
	               "set actor:Orc#1,changes:[{Rage,base:5}]\nsync actor:Orc#1,player:steam-7\nspawn actor:Late#2"));
}

TEST_CASE_FIXTURE(FFakeServer, "things of one name are told apart as the importer does")
{
	const FGameplayEffectSpec Twin = SpecOf(L"/Game/Hero/GE_Hit", L"GE_Hit_C");
	SpecOf(L"/Mod/GE_Hit", L"GE_Hit_C");
	const FGameplayEffectSpec Native = SpecOf(L"/Script/Game", L"Vitamin_C");
	const FGameplayEffectSpec NativeTwin = SpecOf(L"/Script/Game", L"GE_Buff");
	const FGameplayEffectSpec Dynamic = SpecOf(L"/Game/GE_Buff", L"GE_Buff_C");
	Effects.back().isDefault = false;
	const UClass CarSet(L"/Game/CarSet", L"CarSet_C");
	Settings.SharedAttributeNames = {L"Speed"};
	FFakeHero& Orc = Spawn(L"Orc");
	Orc.values[{&CarSet, L"Health"}] = {9.0F, 9.0F};
	BeginPlay();
	for (const FGameplayEffectSpec& Spec : {Twin, Native, NativeTwin, Dynamic})
	{
		Orc.Apply(Spec);
	}

	const std::string Commands = Stop();
	CHECK(contains(Commands, "[{CarSet_Health,base:9},{HeroSet_Health,base:100},{HeroSet_Speed,base:600}]"));
	CHECK(contains(Commands, "effect:/Game/Hero/GE_Hit,"));
	CHECK(contains(Commands, "effect:Vitamin_C,"));
	CHECK(contains(Commands, "effect:/Script/Game.GE_Buff,"));
	CHECK(contains(Commands, "effect:Dynamic.GE_Buff,"));
	CHECK(contains(narrowed(standIn::logged), "+SharedAttributeNames=%sHealth"));
}

TEST_CASE_FIXTURE(FFakeServer, "a player's machine records nothing unless it is asked to")
{
	SUBCASE("a client")
	{
		World.netMode = NM_Client;
		Settings.bRecordOnPlayersMachines = true;
	}
	SUBCASE("a listen server")
	{
		World.netMode = NM_ListenServer;
	}
	Spawn(L"Orc");
	Subsystem.StartMatch(L"m1");
	BeginPlay();
	CHECK_EQ(Stop(), "");
}

TEST_CASE_FIXTURE(FFakeServer, "with an address, the match goes through the engine's HTTP")
{
	Settings.Url = L"http://overridden.invalid";
	FPlatformMisc::environment = {
	    {L"LEDGER_URL", L"http://ledger.invalid"}, {L"LEDGER_TOKEN", L"secret"}, {L"LEDGER_MATCH_PREFIX", L"eu-1/"}};
	IHttpRequest::failsOnce = true;
	Spawn(L"Orc");
	BeginPlay();
	Subsystem.EndMatch(L"");
	EndFrames(1);
	REQUIRE(eventually([] { return IHttpRequest::sawEnd.load(); }));

	CHECK_EQ(Stop(), "");
	CHECK(contains(IHttpRequest::sent, "http://ledger.invalid/v1/commands\nPOST\nAuthorization: Bearer secret\n"
	                                   "Content-Type: application/x-ndjson\n{\"match\":\"eu-1/match-"));
	CHECK(contains(narrowed(standIn::logged), "no answer: could not connect"));
	CHECK(contains(IHttpRequest::sent, R"("seq":3,"t":0.03125,"type":"end"})"));
}
