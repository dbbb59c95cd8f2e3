/* The least that a command of the shape "IN -o OUT" can take: `file_floor IN MODEL OUT` starts with only the
 * C library, reads each file of the folder IN, and writes to the new folder OUT as many bytes as the file of
 * the same rank in the folder MODEL has. It works on all cores, through one small buffer each, and converts
 * nothing. */
#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    BUFFER_SIZE = 64 << 10,
    MAX_THREADS = 64,
};

typedef struct Folder {
    int descriptor;
    struct dirent **entries;
    int count;
} Folder;

typedef struct Work {
    Folder input;
    Folder model;
    Folder output;
    atomic_int next;
} Work;

static void check(int is_fine)
{
    if (!is_fine) {
        perror("file_floor");
        _exit(EXIT_FAILURE);
    }
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

static Folder open_folder(const char *path)
{
    Folder folder = {open(path, O_RDONLY | O_DIRECTORY)};
    folder.count = scandir(path, &folder.entries, is_visible, alphasort);
    check(folder.count >= 0);
    return folder;
}

static void *copy_files(void *shared)
{
    Work *work = shared;
    char buffer[BUFFER_SIZE];
    for (int i; (i = work->next++) < work->input.count;) {
        int input = openat(work->input.descriptor, work->input.entries[i]->d_name, O_RDONLY);
        check(input >= 0);
        while (read(input, buffer, sizeof buffer) == sizeof buffer)
            continue;
        close(input);

        const char *name = work->model.entries[i]->d_name;
        struct stat model;
        check(fstatat(work->model.descriptor, name, &model, 0) == 0);
        int output = openat(work->output.descriptor, name, O_WRONLY | O_CREAT, 0666);
        for (off_t left = model.st_size; left > 0; left -= BUFFER_SIZE)
            check(write(output, buffer, left < BUFFER_SIZE ? (size_t)left : BUFFER_SIZE) > 0);
        close(output);
    }
    return NULL;
}

int main(int argc, char **argv)
{
    check(argc == 4 && mkdir(argv[3], 0777) == 0);
    Work work = {open_folder(argv[1]), open_folder(argv[2]), open_folder(argv[3])};
    check(work.input.count == work.model.count);
    pthread_t others[MAX_THREADS];
    long started = 0;
    for (long cores = sysconf(_SC_NPROCESSORS_ONLN); started + 1 < cores && started < MAX_THREADS; started++)
        check(pthread_create(&others[started], NULL, copy_files, &work) == 0);
    copy_files(&work);
    while (started > 0)
        pthread_join(others[--started], NULL);
    return EXIT_SUCCESS;
}
