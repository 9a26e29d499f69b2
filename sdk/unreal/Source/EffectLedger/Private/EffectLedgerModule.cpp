#include "EffectLedgerModule.h"

#include "EffectLedgerSettings.h"
#include "HAL/PlatformMisc.h"
#include "LedgerHttpTransport.h"
#include "LedgerNames.h"
#include "Misc/Paths.h"

DEFINE_LOG_CATEGORY(LogEffectLedger);
IMPLEMENT_MODULE(FEffectLedgerModule, EffectLedger)

static void WriteLedgerLog(effectledger::Severity Severity, std::string_view Message)
{
	const FString Text(UTF8_TO_TCHAR(std::string(Message).c_str()));
	if (Severity == effectledger::Severity::Problem)
	{
		UE_LOG(LogEffectLedger, Warning, TEXT("%s"), *Text);
	}
	else
	{
		UE_LOG(LogEffectLedger, Display, TEXT("%s"), *Text);
	}
}

std::shared_ptr<effectledger::Client> FEffectLedgerModule::OpenClient(const FString& MatchId)
{
	// Through a long outage the oldest are let go too. Their spools stay, and a later client sends them.
	constexpr std::size_t MaxClients = 4;
	for (auto Entry = Clients.begin(); Entry != Clients.end();)
	{
		const bool bLetGo = Entry->use_count() == 1 && ((*Entry)->finished() || Clients.size() >= MaxClients);
		Entry = bLetGo ? Clients.erase(Entry) : std::next(Entry);
	}

	const UEffectLedgerSettings* Settings = GetDefault<UEffectLedgerSettings>();
	const FString UrlOverride = FPlatformMisc::GetEnvironmentVariable(TEXT("LEDGER_URL"));
	effectledger::Options Options;
	Options.match = LedgerUtf8(MatchId);
	Options.matchPrefix = LedgerUtf8(FPlatformMisc::GetEnvironmentVariable(TEXT("LEDGER_MATCH_PREFIX")));
	Options.rules = LedgerUtf8(Settings->Rules);
	for (const FString& Attribute : Settings->HealthAttributes)
	{
		Options.health.push_back(LedgerUtf8(Attribute));
	}
	Options.url = LedgerUtf8(UrlOverride.IsEmpty() ? Settings->Url : UrlOverride);
	Options.token = LedgerUtf8(FPlatformMisc::GetEnvironmentVariable(TEXT("LEDGER_TOKEN")));
	Options.transport = std::make_shared<FLedgerHttpTransport>();
	Options.folder = LedgerUtf8(FPaths::ConvertRelativePathToFull(FPaths::ProjectSavedDir() / TEXT("EffectLedger")));
	Options.spoolBytes = static_cast<std::uint64_t>(FMath::Max(Settings->SpoolMegabytes, 1)) << 20U;
	Options.bufferBytes = static_cast<std::size_t>(FMath::Max(Settings->BufferMegabytes, 1)) << 20U;
	Options.log = WriteLedgerLog;
	return Clients.emplace_back(std::make_shared<effectledger::Client>(std::move(Options)));
}

void FEffectLedgerModule::ShutdownModule()
{
	for (const std::shared_ptr<effectledger::Client>& Client : Clients)
	{
		Client->end();
		Client->waitUntilDelivered(3);
	}
	Clients.clear();
}
