#pragma once

#include "Delegates.h"

#include <mutex>

#define UCLASS(...)
#define UPROPERTY(...)
#define UFUNCTION(...)
#define GENERATED_BODY()
#define DECLARE_LOG_CATEGORY_EXTERN(Category, ...) extern int Category
#define DEFINE_LOG_CATEGORY(Category) int Category
#define IMPLEMENT_MODULE(Class, Name)
#define UE_LOG(Category, Verbosity, ...) standIn::log(Category, __VA_ARGS__)

namespace standIn
{
inline std::mutex logMutex;
inline std::wstring logged;
inline FString savedDir;

inline void log(int, const TCHAR* Format, auto... Texts)
{
	const std::lock_guard Lock(logMutex);
	((logged += Format) += ... += Texts);
}
} // namespace standIn

struct FPlatformMisc
{
	static FString GetEnvironmentVariable(const TCHAR* Name) { return environment[Name]; }
	static inline std::map<std::wstring, FString> environment;
};

struct FPaths
{
	static FString ProjectSavedDir() { return standIn::savedDir; }
	static FString ConvertRelativePathToFull(const FString& Path) { return Path; }
};

struct IModuleInterface
{
	virtual ~IModuleInterface() = default;
	virtual void ShutdownModule() {}
};

struct FModuleManager
{
	template <class T>
	static T& GetModuleChecked(const char*)
	{
		static T Module;
		return Module;
	}

	template <class T>
	static T& LoadModuleChecked(const char* Name)
	{
		return GetModuleChecked<T>(Name);
	}
};

struct FTopLevelAssetPath
{
	FName GetPackageName() const { return package; }
	FName GetAssetName() const { return asset; }
	bool operator<(const FTopLevelAssetPath& Other) const { return package < Other.package; }
	FName package = L"";
	FName asset = L"";
};

enum EObjectFlags
{
	RF_ClassDefaultObject
};

class UClass;
class UWorld;
class ULevel;

class UObject
{
public:
	virtual ~UObject() = default;
	FString GetName() const { return name; }
	const UClass* GetClass() const { return type; }
	UWorld* GetWorld() const { return world; }
	bool HasAnyFlags(EObjectFlags) const { return isDefault; }

	FString name;
	const UClass* type = nullptr;
	UWorld* world = nullptr;
	bool isDefault = true;
	bool destroyed = false;
};

class UClass : public UObject
{
public:
	UClass(const TCHAR* Package, const TCHAR* Asset) : path{Package, Asset} { name = Asset; }
	FTopLevelAssetPath GetClassPathName() const { return path; }
	FTopLevelAssetPath path;
};

struct IAssetRegistry
{
	void GetDerivedClassNames(const TArray<FTopLevelAssetPath>& Bases, const TSet<FTopLevelAssetPath>&,
	                          TSet<FTopLevelAssetPath>& Out)
	{
		Out = derived[Bases[0].asset];
	}
	std::map<FName, TSet<FTopLevelAssetPath>> derived;
};

struct FAssetRegistryModule
{
	IAssetRegistry& Get() const { return registry; }
	static inline IAssetRegistry registry;
};

template <class T>
const T* GetDefault()
{
	return &FModuleManager::GetModuleChecked<T>("");
}

struct FObjectKey
{
	FObjectKey(const UObject* Object) : object(Object) {}
	bool operator<(const FObjectKey& Other) const { return std::less<>()(object, Other.object); }
	const UObject* object;
};

template <class T>
struct TWeakObjectPtr
{
	TWeakObjectPtr(T* Object) : object(Object) {}
	bool IsValid() const { return !object->destroyed; }
	T* object;
};

template <class T>
struct TObjectIterator
{
	explicit operator bool() const { return index < all.size(); }
	void operator++() { ++index; }
	T* operator*() const { return all[index]; }
	std::size_t index = 0;
	static inline std::vector<T*> all;
};

class AActor : public UObject
{
public:
	template <class T>
	T* FindComponentByClass() const
	{
		return static_cast<T*>(component);
	}
	UObject* component = nullptr;
	char kind = 'a';
};

struct FUniqueNetIdRepl
{
	bool IsValid() const { return !text.IsEmpty(); }
	FString ToString() const { return text; }
	FString text;
};

class APlayerState : public AActor
{
public:
	APlayerState() { kind = ownKind; }
	const FUniqueNetIdRepl& GetUniqueId() const { return uniqueId; }
	FUniqueNetIdRepl uniqueId;
	static constexpr char ownKind = 's';
};

class APawn : public AActor
{
public:
	APawn() { kind = ownKind; }
	APlayerState* GetPlayerState() const { return playerState; }
	APlayerState* playerState = nullptr;
	static constexpr char ownKind = 'p';
};

template <class T>
T* Cast(AActor* Actor)
{
	return Actor->kind == T::ownKind ? static_cast<T*>(Actor) : nullptr;
}

enum ENetMode
{
	NM_Standalone,
	NM_DedicatedServer,
	NM_ListenServer,
	NM_Client
};
enum ELevelTick
{
	LEVELTICK_All
};
using FOnActorSpawned = TMulticastDelegate<AActor*>;

class UWorld : public UObject
{
public:
	ENetMode GetNetMode() const { return netMode; }
	bool IsPlayInEditor() const { return false; }
	double GetTimeSeconds() const { return seconds; }
	FDelegateHandle AddOnActorSpawnedHandler(const FOnActorSpawned::FDelegate& Handler)
	{
		return (onSpawned = Handler).GetHandle();
	}

	ENetMode netMode = NM_DedicatedServer;
	double seconds = 100;
	FOnActorSpawned::FDelegate onSpawned;
};

struct FWorldDelegates
{
	static inline TMulticastDelegate<ULevel*, UWorld*> LevelAddedToWorld;
	static inline TMulticastDelegate<UWorld*, ELevelTick, float> OnWorldPostActorTick;
};

class UDeveloperSettings : public UObject
{
};

class UWorldSubsystem : public UObject
{
public:
	using Super = UWorldSubsystem;
	virtual void OnWorldBeginPlay(UWorld&) {}
	virtual void Deinitialize() {}
};
