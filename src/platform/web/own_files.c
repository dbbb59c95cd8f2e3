/* The browser's build is one WebAssembly module, with the decoders linked in. */
#include "platform/system.h"

#include <string.h>

typedef struct AgeDecoderModule AgeDecoderModule;
extern const AgeDecoderModule age_decoder_module_3;

char *age_find_near_program(const char *name, const char *installed_folder)
{
    (void)name, (void)installed_folder;
    return NULL;
}

const void *age_load_module(const char *name, const char *symbol, AgeError *error)
{
    if (strcmp(symbol, "age_decoder_module_3") == 0)
        return &age_decoder_module_3;
    age_fail(error, "the browser has no module named %s", name);
    return NULL;
}
