#pragma once

#include "Delegates.h"

#include <atomic>
#include <utility>

enum class EHttpRequestDelegateThreadPolicy
{
	CompleteOnGameThread,
	CompleteOnHttpThread
};

struct IHttpResponse
{
	int32 GetResponseCode() const { return 202; }
	FString GetContentAsString() const { return LR"({"receipt":"r"})"; }
	FString GetHeader(const FString&) const { return {}; }
};

struct IHttpRequest;
using FHttpRequestPtr = TSharedPtr<IHttpRequest>;
using FHttpResponsePtr = TSharedPtr<IHttpResponse>;

/** Answers at once, unless it would have to wait for the game's thread. */
struct IHttpRequest
{
	void SetURL(const FString& Url) { text += narrowed(*Url) + '\n'; }
	void SetVerb(const FString& Verb) { text += narrowed(*Verb) + '\n'; }
	void SetHeader(const FString& Name, const FString& Value)
	{
		text += narrowed(*Name) + ": " + narrowed(*Value) + '\n';
	}
	void SetContent(const TArray<uint8>& Content) { text.append(Content.begin(), Content.end()); }
	void SetDelegateThreadPolicy(EHttpRequestDelegateThreadPolicy Policy) { policy = Policy; }
	auto& OnProcessRequestComplete() { return onComplete; }
	void CancelRequest() {}
	bool ProcessRequest()
	{
		sent += text;
		sawEnd = sent.find(R"("type":"end")") != std::string::npos;
		if (policy == EHttpRequestDelegateThreadPolicy::CompleteOnHttpThread)
		{
			const bool bConnected = !std::exchange(failsOnce, false);
			onComplete.Execute({}, bConnected ? MakeShared<IHttpResponse>() : FHttpResponsePtr(), bConnected);
		}
		return true;
	}

	std::string text;
	EHttpRequestDelegateThreadPolicy policy = EHttpRequestDelegateThreadPolicy::CompleteOnGameThread;
	TDelegate<void, FHttpRequestPtr, FHttpResponsePtr, bool> onComplete;
	static inline std::string sent;
	static inline std::atomic<bool> sawEnd = false;
	static inline bool failsOnce = false;
};

struct FHttpModule
{
	static FHttpModule& Get()
	{
		static FHttpModule Module;
		return Module;
	}
	FHttpRequestPtr CreateRequest() { return MakeShared<IHttpRequest>(); }
};
