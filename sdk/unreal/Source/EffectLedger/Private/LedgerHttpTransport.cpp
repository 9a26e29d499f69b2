#include "LedgerHttpTransport.h"

#include "Interfaces/IHttpRequest.h"
#include "Interfaces/IHttpResponse.h"
#include "LedgerNames.h"

#include <chrono>
#include <memory>
#include <thread>

effectledger::Response FLedgerHttpTransport::exchange(const effectledger::Request& Request)
{
	const auto HttpRequest = Http.CreateRequest();
	HttpRequest->SetURL(UTF8_TO_TCHAR(Request.url.c_str()));
	HttpRequest->SetVerb(Request.body.empty() ? TEXT("GET") : TEXT("POST"));
	if (!Request.token.empty())
	{
		HttpRequest->SetHeader(TEXT("Authorization"), UTF8_TO_TCHAR(("Bearer " + std::string(Request.token)).c_str()));
	}
	if (!Request.body.empty())
	{
		HttpRequest->SetHeader(TEXT("Content-Type"), TEXT("application/x-ndjson"));
		HttpRequest->SetContent(TArray<uint8>(reinterpret_cast<const uint8*>(Request.body.data()),
		                                      static_cast<int32>(Request.body.size())));
	}

	// Shared, because the answer may come after this call has given up on it.
	struct FAnswer
	{
		effectledger::Response Response{0, "could not connect"};
		std::atomic<bool> bCame{false};
	};
	const auto Answer = std::make_shared<FAnswer>();
	HttpRequest->SetDelegateThreadPolicy(EHttpRequestDelegateThreadPolicy::CompleteOnHttpThread);
	HttpRequest->OnProcessRequestComplete().BindLambda(
	    [Answer](FHttpRequestPtr, FHttpResponsePtr Reply, bool bConnected) {
		    if (bConnected && Reply.IsValid())
		    {
			    Answer->Response = {Reply->GetResponseCode(), LedgerUtf8(Reply->GetContentAsString()),
			                        FCString::Atoi(*Reply->GetHeader(TEXT("Retry-After")))};
		    }
		    Answer->bCame = true;
	    });
	HttpRequest->ProcessRequest();

	const auto Deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
	while (!Answer->bCame && !bCancelled && std::chrono::steady_clock::now() < Deadline)
	{
		std::this_thread::sleep_for(std::chrono::milliseconds(5));
	}
	if (Answer->bCame)
	{
		return Answer->Response;
	}
	HttpRequest->CancelRequest();
	return {0, "timed out"};
}
