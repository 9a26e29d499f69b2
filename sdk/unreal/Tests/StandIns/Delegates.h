#pragma once

#include "Core.h"

#include <atomic>
#include <functional>

struct FDelegateHandle
{
	int32 id = 0;
	bool operator==(const FDelegateHandle&) const = default;
};

template <class R, class... A>
class TDelegate
{
public:
	static TDelegate CreateLambda(auto Function)
	{
		TDelegate Delegate;
		Delegate.BindLambda(Function);
		return Delegate;
	}

	template <class T>
	static TDelegate CreateUObject(T* Object, R (T::*Method)(A...))
	{
		return CreateLambda([=](A... Arguments) { return (Object->*Method)(Arguments...); });
	}

	void BindLambda(auto Function)
	{
		Call = Function;
		Handle.id = ++LastId;
	}

	FDelegateHandle GetHandle() const { return Handle; }
	R Execute(A... Arguments) const { return Call(Arguments...); }

private:
	static inline std::atomic<int32> LastId;
	std::function<R(A...)> Call;
	FDelegateHandle Handle;
};

/** As in the engine, a method must have exactly the delegate's parameters, and then those of its payload. */
template <class... A>
class TMulticastDelegate
{
public:
	using FDelegate = TDelegate<void, A...>;

	template <class T>
	void AddUObject(T* Object, void (T::*Method)(A...))
	{
		Bindings.push_back({Object, FDelegate::CreateUObject(Object, Method)});
	}

	template <class T, class... P>
	void AddSP(T* Object, std::type_identity_t<void (T::*)(A..., P...)> Method, P... Payload)
	{
		const std::weak_ptr<T> Weak = Object->AsShared();
		Bindings.push_back({Object, FDelegate::CreateLambda([=](A... Arguments) {
			                    if (const auto Pinned = Weak.lock())
			                    {
				                    (Pinned.get()->*Method)(Arguments..., Payload...);
			                    }
		                    })});
	}

	void RemoveAll(const void* Object)
	{
		std::erase_if(Bindings, [=](const auto& Binding) { return Binding.first == Object; });
	}

	void Broadcast(A... Arguments) const
	{
		for (const auto& Binding : std::vector(Bindings))
		{
			Binding.second.Execute(Arguments...);
		}
	}

private:
	std::vector<std::pair<const void*, FDelegate>> Bindings;
};
