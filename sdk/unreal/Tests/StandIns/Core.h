// Stand-ins for the engine's names that the plug-in uses, written from Epic's API pages and public plug-ins' calls.
// They hold none of the engine's code, and do just enough for a test. Members in camelCase are the test's own.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cwchar>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

using int32 = std::int32_t;
using uint8 = std::uint8_t;
/** A wide type, as in the engine, so that a missing conversion does not compile. It holds UTF-8's bytes. */
using TCHAR = wchar_t;

#define TEXT(Text) L##Text
#define TCHAR_TO_UTF8(Text) narrowed(Text).c_str()
#define UTF8_TO_TCHAR(Text) widened(Text).c_str()
#define THIRD_PARTY_INCLUDES_START
#define THIRD_PARTY_INCLUDES_END
#define EFFECTLEDGER_API

// The engine takes these names, so the client must not.
#define check(...) static_assert(false)
#define verify(...) static_assert(false)
#define ensure(...) static_assert(false)
#define PI (3.14159F)

inline std::string narrowed(std::wstring_view Text)
{
	std::string Bytes;
	for (const TCHAR Character : Text)
	{
		Bytes += static_cast<char>(Character);
	}
	return Bytes;
}

inline std::wstring widened(std::string_view Text)
{
	return {Text.begin(), Text.end()};
}

class FString
{
public:
	FString() = default;
	FString(const TCHAR* InText) : Text(InText) {}
	const TCHAR* operator*() const { return Text.c_str(); }
	bool IsEmpty() const { return Text.empty(); }
	bool StartsWith(const TCHAR* Prefix) const { return Text.starts_with(Prefix); }
	void RemoveFromEnd(const TCHAR* Suffix)
	{
		Text.resize(Text.size() - (Text.ends_with(Suffix) ? std::wcslen(Suffix) : 0));
	}
	FString operator/(const TCHAR* Child) const { return (Text + L'/' + Child).c_str(); }
	friend FString operator+(const FString& Left, const FString& Right) { return (Left.Text + Right.Text).c_str(); }
	bool operator==(const FString&) const = default;

private:
	std::wstring Text;
};

class FName
{
public:
	FName(const TCHAR* InText) : Text(InText) {}
	FString ToString() const { return Text.c_str(); }
	bool operator<(const FName& Other) const { return Text < Other.Text; }

private:
	std::wstring Text;
};

template <class T>
class TArray : std::vector<T>
{
	using Items = std::vector<T>;

public:
	using Items::begin, Items::end;
	TArray() = default;
	TArray(std::initializer_list<T> List) : Items(List) {}
	TArray(const T* First, int32 Count) : Items(First, First + Count) {}
	int32 Num() const { return static_cast<int32>(Items::size()); }
	const T& operator[](int32 Index) const { return *(begin() + Index); }
	T& operator[](int32 Index) { return *(begin() + Index); }
	void Add(const T& Item) { Items::push_back(Item); }
	void AddUnique(const T& Item) { Contains(Item) ? void() : Add(Item); }
	void InsertDefaulted(int32 Index) { Items::emplace(begin() + Index); }
	void Reset() { Items::clear(); }
	void RemoveAll(auto Fits) { Items::erase(std::remove_if(begin(), end(), Fits), end()); }
	bool Contains(const T& Item) const { return std::find(begin(), end(), Item) != end(); }
	bool ContainsByPredicate(auto Fits) const { return std::any_of(begin(), end(), Fits); }
};

template <class T>
class TSet : std::set<T>
{
public:
	using std::set<T>::begin, std::set<T>::end;
	void Add(const T& Item) { this->insert(Item); }
	bool Contains(const T& Item) const { return this->count(Item) != 0; }
};

template <class K, class V>
class TMap
{
	struct TPair
	{
		K Key;
		V Value;
	};

	struct TIterator
	{
		std::vector<TPair>& Pairs;
		std::ptrdiff_t Index = 0;
		explicit operator bool() const { return Index < std::ssize(Pairs); }
		void operator++() { ++Index; }
		V& Value() const { return (Pairs.begin() + Index)->Value; }
		void RemoveCurrent() { Pairs.erase(Pairs.begin() + Index--); }
	};

public:
	auto begin() const { return Pairs.begin(); }
	auto end() const { return Pairs.end(); }
	TIterator CreateIterator() { return {Pairs}; }
	const V* Find(const K& Key) const
	{
		const auto Found = std::find_if(begin(), end(), withKey(Key));
		return Found == end() ? nullptr : &Found->Value;
	}
	bool Contains(const K& Key) const { return Find(Key) != nullptr; }
	V FindRef(const K& Key) const { return Contains(Key) ? *Find(Key) : V(); }
	V& FindOrAdd(const K& Key) { return Add(Key, FindRef(Key)); }
	V& Add(const K& Key, const V& Value)
	{
		Remove(Key);
		return Pairs.emplace_back(TPair{Key, Value}).Value;
	}
	void Remove(const K& Key) { std::erase_if(Pairs, withKey(Key)); }

private:
	static auto withKey(const K& Key)
	{
		return [&Key](const TPair& Pair) { return !(Pair.Key < Key) && !(Key < Pair.Key); };
	}

	std::vector<TPair> Pairs;
};

template <class T>
class TOptional : std::optional<T>
{
public:
	void operator=(const T& Value) { this->emplace(Value); }
	bool IsSet() const { return this->has_value(); }
	const T& GetValue() const { return **this; }
	T Get(const T& Default) const { return this->value_or(Default); }
	void Reset() { this->reset(); }
};

template <class T>
struct TSharedPtr : std::shared_ptr<T>
{
	bool IsValid() const { return this->get() != nullptr; }
	T* Get() const { return this->get(); }
	void Reset() { this->reset(); }
};

template <class T>
struct TWeakPtr : std::weak_ptr<T>
{
	TWeakPtr(const TSharedPtr<T>& Shared) : std::weak_ptr<T>(Shared) {}
	TSharedPtr<T> Pin() const { return {this->lock()}; }
};

template <class T>
struct TSharedFromThis : std::enable_shared_from_this<T>
{
	TSharedPtr<T> AsShared() { return {this->shared_from_this()}; }
};

template <class T, class... A>
TSharedPtr<T> MakeShared(A&&... Arguments)
{
	return {std::make_shared<T>(std::forward<A>(Arguments)...)};
}

struct FMath
{
	static int32 Max(int32 One, int32 Other) { return std::max(One, Other); }
};

struct FCString
{
	static int32 Atoi(const TCHAR* Text) { return static_cast<int32>(std::wcstol(Text, nullptr, 10)); }
};
