// The client is compiled as part of this module, with the engine's own compiler and standard library.
#include "CoreMinimal.h"

THIRD_PARTY_INCLUDES_START
#include "../../../../cpp/src/all.cpp"
THIRD_PARTY_INCLUDES_END
