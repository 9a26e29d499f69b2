enable_language(C)
find_package(doctest REQUIRED)

add_library(test-support OBJECT support.cpp)
target_include_directories(test-support PUBLIC .)
target_compile_features(test-support PUBLIC cxx_std_17)
target_compile_definitions(test-support PUBLIC DOCTEST_CONFIG_NO_EXCEPTIONS_BUT_WITH_ALL_ASSERTS
                                               DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
target_link_libraries(test-support PUBLIC doctest::doctest)

add_executable(client-tests causes_test.cpp commands_test.cpp delivery_test.cpp c_game.c)
target_link_libraries(client-tests PRIVATE effectledger test-support)
target_compile_definitions(client-tests PRIVATE CAUSES_FILE="${CMAKE_CURRENT_SOURCE_DIR}/causes.txt"
                                                FIXTURES_FOLDER="${PROJECT_SOURCE_DIR}/../../fixtures")
add_test(NAME client COMMAND client-tests)

if(EFFECTLEDGER_EXAMPLES)
  add_test(NAME allocations COMMAND game-thread-benchmark --allocations)
endif()
if(EFFECTLEDGER_UNREAL_TESTS)
  add_subdirectory(../../unreal/Tests unreal)
endif()
