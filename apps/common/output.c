#include "common/output.h"

#include "common/report.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    BUFFER_BYTES = 1 << 16,
    MAX_UNFINISHED = 8,
    MAX_LINKS = 40,
    PERMISSIONS = 0777,
    READ_WRITE = 0666
};

struct Output {
    const char* name; // For messages.
    int descriptor;   // Negative once it is closed.
    int failure;      // The first errno.
    char target[PATH_MAX];
    char temporary[PATH_MAX]; // Empty where the target is written directly.
    size_t size;
    char buffer[BUFFER_BYTES];
};

// The temporary files, for the signal handler.
static const char* volatile unfinished[MAX_UNFINISHED];

static void swap_unfinished(const char* old_path, const char* new_path) {
    for (int i = 0; i < MAX_UNFINISHED; i++) {
        if (unfinished[i] == old_path) {
            unfinished[i] = new_path;
            return;
        }
    }
}

static void end_by_signal(int number) {
    for (int i = 0; i < MAX_UNFINISHED; i++) {
        const char* path = unfinished[i];
        if (path != NULL) {
            unlink(path);
        }
    }
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

void output_handle_signals(void) {
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    static const int endings[] = {SIGHUP, SIGINT, SIGTERM};
    for (size_t i = 0; i < sizeof endings / sizeof endings[0]; i++) {
        // A signal that is ignored, as under nohup, stays ignored.
        if (signal(endings[i], end_by_signal) == SIG_IGN) {
            (void)signal(endings[i], SIG_IGN);
        }
    }
}

static size_t folder_length(const char* path) {
    const char* slash = strrchr(path, '/');
    return slash != NULL ? (size_t)(slash + 1 - path) : 0;
}

// Writes the folder of `path` and then `name`. False, with errno, if they are too long.
static bool sibling(const char* path, const char* name, char result[PATH_MAX]) {
    errno = ENAMETOOLONG;
    return snprintf(result, PATH_MAX, "%.*s%s", (int)folder_length(path), path, name) < PATH_MAX;
}

// Follows symbolic links to a file that need not exist, so that the file is replaced and the link stays.
static bool find_target(const char* path, char target[PATH_MAX]) {
    char link[PATH_MAX];
    char next[PATH_MAX];
    bool fits = sibling("", path, target);
    for (int i = 0; fits && i < MAX_LINKS; i++) {
        const ssize_t length = readlink(target, link, sizeof link - 1);
        if (length < 0) {
            return true;
        }
        link[length] = '\0';
        fits = sibling(link[0] == '/' ? "" : target, link, next) && sibling("", next, target);
    }
    errno = fits ? ELOOP : ENAMETOOLONG;
    return false;
}

static bool same_file(const struct stat* a, const struct stat* b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool same_new_file(const char* a, const char* b) {
    const char* paths[2] = {a, b};
    char targets[2][PATH_MAX];
    struct stat folders[2];
    for (int i = 0; i < 2; i++) {
        char folder[PATH_MAX];
        if (!find_target(paths[i], targets[i]) || !sibling(targets[i], ".", folder) || stat(folder, &folders[i]) != 0) {
            return false;
        }
    }
    return same_file(&folders[0], &folders[1]) &&
           strcmp(targets[0] + folder_length(targets[0]), targets[1] + folder_length(targets[1])) == 0;
}

bool output_would_replace(const char* path, const char* other) {
    struct stat a;
    struct stat b;
    if (stat(path, &a) != 0) {
        return same_new_file(path, other);
    }
    return S_ISREG(a.st_mode) && stat(other, &b) == 0 && same_file(&a, &b);
}

bool output_spares_scene(const wend_scene* scene, const char* path) {
    const char* input = NULL;
    for (uint32_t i = 0; path != NULL && (input = wend_scene_get_input(scene, i)) != NULL; i++) {
        if (output_would_replace(path, input)) {
            return REFUSE("will not write over %s, which the scene is read from", input);
        }
    }
    return true;
}

// Renaming over the file that the shell opened for us, as /dev/stdout may be, would lose all else written to it.
bool output_is_standard(const char* path) {
    struct stat named;
    struct stat standard;
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0 ||
           (stat(path, &named) == 0 && !S_ISCHR(named.st_mode) && fstat(STDOUT_FILENO, &standard) == 0 &&
            same_file(&named, &standard));
}

static mode_t new_file_mode(void) {
    const mode_t mask = umask(0);
    umask(mask);
    return READ_WRITE & ~mask;
}

// Returns the descriptor, or -1 with errno.
static int open_path(Output* out, const char* path) {
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
        return open(path, O_WRONLY | O_CLOEXEC);
    }
    if ((exists && access(path, W_OK) != 0) || !find_target(path, out->target) ||
        !sibling(out->target, ".wend-XXXXXX", out->temporary)) {
        return -1;
    }
    const int descriptor = mkstemp(out->temporary);
    if (descriptor >= 0) {
        swap_unfinished(NULL, out->temporary);
        // Some file systems have no permissions to set, which is no reason to fail.
        (void)fchmod(descriptor, exists ? old.st_mode & PERMISSIONS : new_file_mode());
    }
    return descriptor;
}

Output* output_open(const char* path) {
    Output* out = calloc(1, sizeof *out);
    if (out == NULL) {
        report("out of memory");
        return NULL;
    }
    const bool standard = output_is_standard(path);
    out->name = standard ? "standard output" : path;
    out->descriptor = standard ? dup(STDOUT_FILENO) : open_path(out, path);
    if (out->descriptor < 0) {
        report("cannot write to %s: %s", out->name, strerror(errno));
        free(out);
        return NULL;
    }
    return out;
}

static void flush(Output* out) {
    for (size_t done = 0; done < out->size && out->failure == 0;) {
        const ssize_t written = write(out->descriptor, out->buffer + done, out->size - done);
        if (written >= 0) {
            done += (size_t)written;
        } else if (errno != EINTR) {
            out->failure = errno;
        }
    }
    out->size = 0;
}

void output_bytes(Output* out, const char* bytes, size_t size) {
    while (size > sizeof out->buffer - out->size) {
        const size_t part = sizeof out->buffer - out->size;
        memcpy(out->buffer + out->size, bytes, part);
        out->size += part;
        flush(out);
        bytes += part;
        size -= part;
    }
    memcpy(out->buffer + out->size, bytes, size);
    out->size += size;
}

bool output_failed(const Output* out) {
    return out != NULL && out->failure != 0;
}

static void check(Output* out, int result) {
    if (result != 0 && out->failure == 0) {
        out->failure = errno;
    }
}

bool output_finish(Output* out) {
    if (out == NULL || out->descriptor < 0) {
        return !output_failed(out);
    }
    flush(out);
    if (out->temporary[0] != '\0') {
        // Without a sync, a crash soon after the rename could leave neither the old contents nor the new.
        check(out, fsync(out->descriptor));
    }
    check(out, close(out->descriptor));
    out->descriptor = -1;
    return out->failure == 0 || REFUSE("cannot write to %s: %s", out->name, strerror(out->failure));
}

bool output_close(Output* out, bool keep) {
    if (out == NULL) {
        return keep;
    }
    bool kept = keep && output_finish(out);
    if (out->descriptor >= 0) {
        close(out->descriptor);
    }
    if (out->temporary[0] != '\0') {
        if (kept && rename(out->temporary, out->target) != 0) {
            kept = REFUSE("cannot write to %s: %s", out->name, strerror(errno));
        }
        if (!kept) {
            unlink(out->temporary);
        }
        swap_unfinished(out->temporary, NULL);
    }
    free(out);
    return kept;
}
