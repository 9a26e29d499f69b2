# Every engine header that the plug-in includes is made to lead to the stand-ins.
set(module "${CMAKE_CURRENT_SOURCE_DIR}/../Source/EffectLedger")
set(headers "${CMAKE_CURRENT_BINARY_DIR}/include")
foreach(header
    Abilities/GameplayAbility AbilitySystemComponent AbilitySystemGlobals AssetRegistry/AssetRegistryModule
    AttributeSet CoreMinimal EffectLedgerSettings.generated EffectLedgerSubsystem.generated Engine/DeveloperSettings
    Engine/EngineBaseTypes Engine/World GameFramework/Actor GameFramework/Pawn GameFramework/PlayerState GameplayEffect
    GameplayTagContainer HAL/PlatformMisc HttpModule Interfaces/IHttpRequest Interfaces/IHttpResponse Misc/Paths
    Modules/ModuleManager Subsystems/WorldSubsystem UObject/ObjectKey UObject/UObjectIterator)
  file(GENERATE OUTPUT "${headers}/${header}.h" CONTENT "#include \"StandIns/Abilities.h\"\n#include \"StandIns/Http.h\"\n")
endforeach()

# As the engine builds a module: C++20, and all in one translation unit.
file(GLOB sources CONFIGURE_DEPENDS "${module}/Private/*.cpp")
add_executable(unreal-tests SubsystemTest.cpp ManualTest.cpp ${sources})
set_target_properties(unreal-tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 CXX_STANDARD 20)
target_include_directories(unreal-tests PRIVATE . "${headers}" "${module}/Public" "${module}/Private" ../../cpp/include)
target_compile_definitions(unreal-tests PRIVATE PLAYTEST_FILE="${CMAKE_CURRENT_SOURCE_DIR}/playtest.jsonl")
target_link_libraries(unreal-tests PRIVATE test-support Threads::Threads)
add_test(NAME unreal COMMAND unreal-tests)
