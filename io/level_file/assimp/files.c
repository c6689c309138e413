// How assimp gets at files, and at its own global state.
#include "level_file/assimp/assimp.h"
#include "text/file.h"

#include <assimp/cfileio.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/stat.h>

static pthread_mutex_t assimp_mutex = PTHREAD_MUTEX_INITIALIZER;

void wend__io_lock_assimp(void) {
    (void)pthread_mutex_lock(&assimp_mutex);
}

void wend__io_unlock_assimp(void) {
    (void)pthread_mutex_unlock(&assimp_mutex);
}

typedef struct OpenFile {
    struct aiFile hooks; // First, so that assimp's pointer is one to the whole.
    FILE* stream;
    size_t size;
} OpenFile;

static FILE* stream_of(struct aiFile* file) {
    return ((OpenFile*)file)->stream;
}

static size_t read_items(struct aiFile* file, char* items, size_t size, size_t count) {
    return fread(items, size, count, stream_of(file));
}

static size_t tell(struct aiFile* file) {
    return (size_t)ftell(stream_of(file));
}

static size_t get_size(struct aiFile* file) {
    return ((OpenFile*)file)->size;
}

static enum aiReturn seek(struct aiFile* file, size_t offset, enum aiOrigin origin) {
    static const int whence[] = {[aiOrigin_SET] = SEEK_SET, [aiOrigin_CUR] = SEEK_CUR, [aiOrigin_END] = SEEK_END};
    return fseek(stream_of(file), (long)offset, whence[origin]) == 0 ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

static struct aiFile* open_for_reading(struct aiFileIO* files, const char* path, const char* mode) {
    LevelImport* import = (LevelImport*)(void*)files->UserData;
    struct stat facts;
    if (stat(path, &facts) != 0) {
        path = wend__io_decode_uri(&import->scratch, path);
        import->out_of_memory |= path == NULL;
    }
    if (path == NULL || mode[0] != 'r' || stat(path, &facts) != 0 || !S_ISREG(facts.st_mode)) {
        return NULL;
    }
    OpenFile* file = wend__io_take(&import->scratch, 1, sizeof *file);
    if (file == NULL) {
        import->out_of_memory = true;
        return NULL;
    }
    file->hooks = (struct aiFile){.ReadProc = read_items, .TellProc = tell, .FileSizeProc = get_size, .SeekProc = seek};
    file->size = (size_t)facts.st_size;
    file->stream = fopen(path, "rb");
    if (file->stream == NULL) {
        return NULL;
    }
    wend__io_note_input(import, path);
    return &file->hooks;
}

static void close_file(struct aiFileIO* files, struct aiFile* file) {
    (void)files;
    (void)fclose(stream_of(file));
}

void wend__io_hook_assimp_files(LevelImport* import, struct aiFileIO* files) {
    *files = (struct aiFileIO){.OpenProc = open_for_reading, .CloseProc = close_file, .UserData = (char*)import};
}
